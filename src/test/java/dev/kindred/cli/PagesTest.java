package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** Drives the pages in headless Chromium, once from the explorer and once from a report. */
@ParameterizedClass
@ValueSource(strings = {"explore", "report"})
final class PagesTest extends CommandTest {
  @RegisterExtension static final Browser browser = new Browser();

  private static final String LOG =
      """
      user,ip,time
      ann,$A,2026-01-02
      ann,$A,2026-01-20
      ann,2001:db8:5e:1::9,2026-01-03
      ann2,$A,2026-01-10
      ann2,2001:db8:5e:1:a:b:c:d,2026-02-01
      ann2,$B,2026-02-02
      cy,$B,2026-02-02
      """;

  private static final String OVERLAPPING_LABELS =
      """
      const boxes = [...document.querySelectorAll(".label")].map((it) => it.getBoundingClientRect());
      return boxes.filter((a) => boxes.some((b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length;
      """;

  @Parameter String command;
  private RunningExplorer explorer;

  @AfterEach
  void stopTheExplorer() {
    if (explorer != null) {
      explorer.close();
    }
  }

  @Test
  void opensOnTheLeadsAndKeepsAFindingThroughReloadAndBack() throws IOException {
    show(LOG, "--evidence");
    assertThat(browser.texts("#leads tbody tr"))
        .containsExactly(
            "ann ann2 2 2001:db8:5e:1::/64 2 users 203.0.113.7 2 users Why?",
            "ann2 cy 1 198.51.100.20 2 users Why?");

    browser.click("#leads td.number");
    browser.reload();

    assertThat(browser.page()).isEqualTo("pair/ann/ann2");
    assertThat(browser.texts(".shared-key .when"))
        .containsExactly("2026-01-03", "2026-02-01", "2026-01-02 to 2026-01-20", "2026-01-10");
    assertThat(browser.texts(".axis time")).containsExactly("2026-01-02", "2026-02-01");
    browser.back();
    assertThat(browser.text("h1")).isEqualTo("Leads");
  }

  @Test
  void everyNameLeadsToItsPage() throws IOException {
    show(LOG, "--evidence");

    browser.clickLink("nav", "Rings");
    assertThat(browser.text("main")).contains("Density is the share", "at most 20 users");
    browser.clickLink("#rings", "2 users");
    browser.clickLink(".labels", A);
    assertThat(browser.texts("#users tbody td.name")).containsExactly("ann", "ann2");
    browser.clickLink(".labels", "ann2");
    assertThat(browser.texts("#matches tbody td.name")).containsExactly("ann", "cy");
    browser.clickLink(".heading", "a ring of 2 users");
    browser.click("#ring-matches td.number");
    assertThat(browser.text("h1")).isEqualTo("ann and ann2");
    browser.clickLink("nav", "Busiest IPs");
    browser.clickLink("#busiest", B);
    assertThat(browser.texts("#users tbody td.name")).containsExactly("ann2", "cy");
  }

  @Test
  void theGraphGrowsByKeyboardAndZooms() throws IOException {
    write("bans.csv", "user_id,banned_at\nann,2026-01-25\n");
    show(LOG, "--evidence", "--banned ~/bans.csv");
    browser.go("user/cy");
    assertThat(browser.texts(".label a")).containsExactly("cy", "ann2", B);

    browser.type(".label a[title=ann2]", Keys.TAB);
    assertThat(browser.focused()).isEqualTo("Grow the graph from ann2");
    browser.press(Keys.ENTER);
    browser.click(".label a[title='%s'] + button".formatted(A));

    assertThat(browser.text(".label.banned")).startsWith("ann").endsWith("banned");
    browser.click(".label.banned button"); // All of its neighbours are drawn already.
    assertThat(browser.texts(".label a")).hasSize(6);
    assertThat(browser.run(OVERLAPPING_LABELS)).isEqualTo(0L);
    browser.click("[aria-label='Zoom in']");
    assertThat(browser.find(".labels").getDomAttribute("style"))
        .containsPattern("scale\\(1\\.[34]");
  }

  @Test
  void onAPhoneEveryPageFitsAndNoDateOrAddressBreaks() throws IOException {
    show(LOG, "--evidence");
    browser.resize(375);

    for (String page : List.of("", "pair/ann/ann2", "user/ann", "ring/ann", "keys", "about")) {
      browser.go(page);
      assertThat(browser.run("return document.documentElement.scrollWidth <= innerWidth"))
          .as(page)
          .isEqualTo(true);
      assertThat(
              browser.run(
                  "return [...document.querySelectorAll('time, .ip')].every((it) => it.getClientRects().length === 1)"))
          .as(page)
          .isEqualTo(true);
    }
  }

  @Test
  void labelsOfLongIdsCanBeReadAndToldApart() throws IOException {
    IntFunction<String> id =
        i ->
            i % 2 == 0
                ? UUID.nameUUIDFromBytes(new byte[] {(byte) i}).toString()
                : "tenant/production/eu-west/customers/%d/login-account".formatted(i);
    show(
        rows(
            18,
            i -> "%s,10.0.%d.1 10.0.%2$d.2 10.0.%d.1 10.0.%3$d.2".formatted(id.apply(i), i, i + 1)),
        "--evidence");

    for (int width : List.of(1280, 375)) {
      browser.resize(width);
      browser.go("rings");
      browser.click("#rings td.ring a");

      assertThat(browser.texts(".label.user a"))
          .hasSize(18)
          .doesNotHaveDuplicates()
          .allMatch(label -> label.length() <= 22);
      assertThat(browser.run(OVERLAPPING_LABELS)).isEqualTo(0L);
      assertThat(
              browser.run(
                  "return new DOMMatrix(document.querySelector('.labels').style.transform).a > 0.8"))
          .isEqualTo(true);
    }
  }

  @Test
  void aLargeRingIsDrawnInOnePiece() throws IOException {
    // A chain, whose neighbours lie far apart in the order of ids. The last two ids match best.
    String chain = rows(241, i -> "u%d,10.0.0.%d 10.0.0.%d".formatted(i * 37 % 241, i, i + 1));
    show(chain + "u99,$A $B\nzed,$A $B\n", "", "--min-shared 1");

    browser.go("rings");
    browser.clickLink("#rings", "242 users");

    assertThat(browser.text("main")).contains("20 of its 242 users are drawn");
    assertThat(
            browser.run(
                "return document.querySelector('.canvas')._cyreg.cy.elements().components().map((it) => it.nodes().length)"))
        .isEqualTo(List.of(20L));
  }

  @Test
  void crowdedIpsMakeNoLeadAndNoRing() throws IOException {
    show(rows(21, "u%d,$A $B"::formatted), "--evidence");

    assertThat(browser.text("main")).contains("rests on crowded IPs", "--max-ip-users all");
    browser.go("rings");
    assertThat(browser.text("main"))
        .contains("There is no ring", "--max-ip-users 20 left out 420 matches");
    browser.go("pair/u1/u2");
    assertThat(browser.text(".heading")).contains("only crowded IPs");
  }

  @Test
  void saysWhenLeadsWerePickedFromEqualPairs() throws IOException {
    // 400 IPs have three users each, and one pair also shares a second IP.
    show(
        rows(1200, i -> "u%d,10.0.%d.%d".formatted(i, i / 300, i / 3 % 100)) + "u0,$A\nu1,$A\n",
        "");

    assertThat(browser.text(".card .note"))
        .contains("The last 999 of them are picked by id from 1,199 equally strong pairs.");
  }

  @Test
  void searchFindsIdsAndAddressesInAnySpelling() throws IOException {
    show(LOG, "--evidence");

    browser.type("#search", "an");
    assertThat(browser.texts("#found-users tbody tr")).containsExactly("ann", "ann2");
    browser.search("ann");
    assertThat(browser.texts("#matches tbody td.name")).containsExactly("ann2");
    browser.search("2001:0DB8:005e:0001:a:b:c:d");
    assertThat(browser.text("h1")).isEqualTo("2001:db8:5e:1::/64");
    for (String spelling :
        List.of(
            "::ffff:" + A,
            A + ":443",
            "203.000.113.007",
            "3405803783",
            "-889163513",
            "0xCB007107")) {
      browser.search(spelling);
      assertThat(browser.text("h1")).as(spelling).isEqualTo(A);
    }
    browser.search("192.0.0.0/4");
    assertThat(browser.texts("#found-keys tbody td.name")).containsExactlyInAnyOrder(A, B);
    browser.search("nobody");
    assertThat(browser.text("h2")).isEqualTo("No such user");
    browser.search("192.0.2.1");
    assertThat(browser.text("h2")).isEqualTo("No shared IP is there");
  }

  @Test
  void hostileIdsStayTextInPagesAddressesAndSavedFiles() throws IOException {
    String markup = "</script><img src=x onerror=alert(1)><!--{{name}}/#?%&+";
    show("user,ip\n%s,$A\n=1+1,$A\n__proto__,$A\nz\u202e,$A\n".formatted(markup), "--evidence");

    browser.clickLink("#leads", markup);
    browser.reload();

    assertThat(browser.text("h1")).isEqualTo(markup);
    assertThat(browser.texts("#matches tbody td.name"))
        .containsExactly("=1+1", "__proto__", "z\\u202e");
    assertThat(browser.texts("img")).isEmpty();
    assertThat(browser.save("#matches .save"))
        .isEqualTo(
            "\ufeffother_id,shared_ips,rarest_ip_users\r\n'=1+1,1,4\r\n__proto__,1,4\r\nz\u202e,1,4\r\n");
    browser.clickLink("#matches", "__proto__");
    assertThat(browser.text("h1")).isEqualTo("__proto__");
  }

  @Test
  void tablesSortAndLengthenByKeyboardAndIdsCanBeSelected() throws IOException {
    show(rows(30, "user_%02d,$A"::formatted), "--evidence");
    browser.go("key/ip/" + A);
    assertThat(browser.text("#users [role=status]")).isEqualTo("25 of 30");

    browser.type("#users .more", Keys.ENTER);
    assertThat(browser.focused()).isEqualTo("user_25");
    browser.type("#users th button", Keys.ENTER, Keys.ENTER);
    browser.dragOver("#users tbody a");

    assertThat(browser.run("return getSelection().toString()")).isEqualTo("user_29");
    assertThat(browser.page()).isEqualTo("key/ip/" + A);
  }

  @Test
  void aBusyKeysUsersComeAPageAtATime() throws IOException {
    show(rows(130, "user_%03d,$A"::formatted), "--evidence --top 1");
    browser.go("key/ip/" + A);

    browser.click("#users .more");

    assertThat(browser.text("#users tbody tr:nth-child(125) a")).isEqualTo("user_124");
    assertThat(browser.text("#users [role=status]")).isEqualTo("125 of 130");
    browser.click(".label.crowded button");
    assertThat(browser.text(".label a[title=user_019]")).isEqualTo("user_019");
    assertThat(browser.text(".graph [role=status]")).contains("Added 8 neighbours", "110 left");
  }

  @Test
  void aPrintedFindingIsWholeAndHasTheResultsNameAndTheCaution() throws IOException {
    show(rows(30, "u%d,$A $B"::formatted), "--evidence", "--max-ip-users all");
    browser.go("ring/u0");

    browser.preparePrint();

    assertThat(browser.texts("h1")).hasSize(1);
    assertThat(browser.texts("#ring-members tbody tr")).hasSize(30);
    assertThat(browser.text("header")).endsWith("<i>out");
    assertThat(browser.text("#caution")).contains("a lead, not proof");
    assertThat(browser.texts("nav, input, .more, .save")).isEmpty();
  }

  @Test
  void affinitiesAreExplainedAndNothingSaysIpOfACard() throws IOException {
    write("bans.csv", "user_id,banned_at\nann,2026-01-05\n");
    show(
        "user,card,time\nann,c1,2026-01-01\nann,c1,2026-01-02\nann,c2,2026-01-03\nbob,c1,2026-01-09\nold,c2,2026-01-01\n",
        "--key-column card --rank affinity --evidence",
        "--banned ~/bans.csv");

    assertThat(browser.texts("#banned-leads tbody tr"))
        .containsExactly("ann banned bob 0.50 1 c1 2 users Why?");
    browser.click("#banned-leads .why a");
    assertThat(browser.texts(".shared-key .key")).containsExactly("c1 2 users adds 0.50");
    assertThat(browser.texts(".use .what")).containsExactly("2 logins (67%)", "1 login (100%)");
    for (String page :
        List.of(
            "", "rings", "ring/ann", "user/ann", "pair/ann/bob", "keys", "key/card/c1", "about")) {
      browser.go(page);
      assertThat(browser.text("body")).as(page).contains("card").doesNotContain("IP");
    }
  }

  @Test
  void keysOfDifferentKindsAreToldApart() throws IOException {
    show(
        "user,ip,device,card\nann,$A,x1,c1\nbob,$A,x1,x1\ncy,$B,d2,x1\n",
        "--ip-column ip --key-column device --key-column card --evidence");

    browser.search("x1");
    assertThat(browser.texts("#found-keys tbody td.name"))
        .containsExactlyInAnyOrder("device x1", "card x1");
    browser.go("key/card/x1");
    assertThat(browser.texts("#users tbody td.name")).containsExactly("bob", "cy");
  }

  @Test
  void anEmptyResultGivesTheCause() throws IOException {
    show(LOG, "--min-shared 3");

    assertThat(browser.text("main")).contains("No two users match", "a looser --min-shared");
  }

  @Test
  void aResultWithoutEvidenceSaysHowToGetIt() throws IOException {
    show(LOG, "--rank jaccard");

    for (String page : List.of("", "pair/ann/ann2", "user/ann", "ring/ann", "key/ip/" + A)) {
      browser.go(page);
      assertThat(browser.text("main")).as(page).contains("made without --evidence");
    }
  }

  @Test
  void showsTheDatesTheMissedIpsAndWhichCommandThePlotMeans() throws IOException {
    show(LOG, "--evidence --max-gap 2d");

    assertThat(browser.text("footer")).matches("Computed on \\d{4}-.* 2026-01-02 to 2026-02-02.*");
    browser.go("pair/ann/ann2");
    assertThat(browser.text(".missed .key")).contains("2001:db8:5e:1::/64", "not counted", "2d");
    assertThat(browser.texts(".label.rare a")).containsExactly(A);
    browser.go("keys");
    browser.click(".histogram button");
    assertThat(browser.text(".histogram + p"))
        .contains("kindred run INPUT --max-ip-users 3, would drop 0 IPs", "On report");
  }

  private static String rows(int count, IntFunction<String> row) {
    return IntStream.range(0, count)
        .mapToObj(row)
        .collect(Collectors.joining("\n", "user,ips\n", "\n"));
  }

  private void show(String log, String runOptions) throws IOException {
    show(log, runOptions, "");
  }

  private void show(String log, String runOptions, String options) throws IOException {
    write("in.csv", log);
    kindred("run ~/in.csv -o ~/<i>out " + runOptions).succeeded();
    String arguments = ("~/<i>out " + options).strip();
    if (command.equals("explore")) {
      explorer = new RunningExplorer(folder, arguments);
      browser.open(explorer.address);
    } else {
      kindred("report -o ~/report.html " + arguments).succeeded();
      browser.open(folder.resolve("report.html").toUri().toString());
    }
  }
}
