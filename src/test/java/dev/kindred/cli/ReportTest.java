package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What only the offline pages do: choose what to hold, and say what they lack. */
final class ReportTest extends CommandTest {
  @RegisterExtension static final Browser browser = new Browser();

  @Test
  void staysUnderTenMegabytesWithTheWorstIdsAndSaysWhatItLeftOut() throws IOException {
    String rows =
        IntStream.range(0, 1200)
            .mapToObj(i -> "%s%d,10.0.%d.%3$d 10.1.%3$d.1\n".formatted("<".repeat(4000), i, i / 5))
            .collect(Collectors.joining());
    write("in.csv", "user,ips\n" + rows + "yan,$A\nzed,$A\n");
    kindred("run ~/in.csv -o ~/out --evidence").succeeded();
    kindred("report ~/out -o ~/report.html").succeeded();
    kindred("report ~/out -o ~/report.html").failed("--overwrite");
    open("report.html");

    assertThat(Files.size(folder.resolve("report.html"))).isBetween(5_000_000L, 10_000_000L);
    assertThat(browser.text(".card .note")).contains("from 2,400 equally strong pairs");
    browser.go("rings");
    assertThat(browser.text("#rings [role=status]")).contains("of 240", "kindred rings out");
    browser.search("zed");
    assertThat(browser.text(".card"))
        .contains("not in this report", "10 MB", "kindred show out zed");
    browser.search("zee");
    assertThat(browser.text("h2")).isEqualTo("No such user");
    browser.go("pair/-it's/zed");
    assertThat(browser.text("pre")).isEqualTo("kindred why out -- '-it'\\''s' zed");
  }

  @Test
  void saysHowManyOfAUsersMatchesItHolds() throws IOException {
    String rows =
        IntStream.range(0, 103).mapToObj("u%d,$A\n"::formatted).collect(Collectors.joining());
    write("in.csv", "user,ip\n" + rows);
    kindred("run ~/in.csv -o ~/out").succeeded();
    kindred("report ~/out -o ~/report.html").succeeded();
    open("report.html");

    browser.search("u7");
    browser.click("#matches .more");

    assertThat(browser.text("#matches [role=status]"))
        .isEqualTo("100 of 102. The rest are not in this report: see kindred show out u7");
  }

  @Test
  void aCaseNamesOnlyItsUsersMatchesAndKeys() throws IOException {
    write(
        "in.csv",
        "user,ips\nann,$A\nbob,$A $B\nbobs_friend,$B\nstranger,192.0.2.9\nother_one,192.0.2.9\n");
    write("bans.txt", "ann\nstranger\n");
    kindred("run ~/in.csv -o ~/out --evidence").succeeded();

    kindred("report ~/out --user ann --banned ~/bans.txt -o ~/case.html").succeeded();

    assertThat(read("case.html"))
        .doesNotContain("bobs_friend", "\"stranger", B, "192.0.2.9", "in.csv");
    open("case.html");
    assertThat(browser.text("h1")).isEqualTo("ann banned");
    assertThat(browser.texts(".shared-key .key")).containsExactly(A + " 2 users");
    browser.clickLink("#matches", "bob");
    assertThat(browser.text("#matches [role=status]"))
        .startsWith("1 of 2. The rest are not in this case");
  }

  @Test
  void thereIsNoCaseOfAnUnknownUserOrInAnotherFormat() throws IOException {
    write("in.tsv", FAMILY);
    kindred("run ~/in.tsv -o ~/out").succeeded();

    kindred("report ~/out --user anne -o ~/case.html").failed("no user 'anne'");
    kindred("report ~/out --user ann -o ~/case.pdf").wasMisused(".html");

    assertThat(folder.resolve("case.html")).doesNotExist();
  }

  @Test
  void anInputWithNoRowsHasAReportToo() throws IOException {
    write("in.csv", "user,ip\n");
    kindred("run ~/in.csv -o ~/out").succeeded();
    kindred("report ~/out -o ~/report.html").succeeded();
    open("report.html");

    assertThat(browser.text("main")).contains("No two users match. The input had no rows.");
  }

  private void open(String file) {
    browser.open(folder.resolve(file).toUri().toString());
  }
}
