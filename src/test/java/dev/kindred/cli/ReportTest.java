package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** Drives the report in headless Chromium. */
final class ReportTest extends CommandTest {
  private static final String HOSTILE = "</script><img src=x onerror=alert(1)><!--{{title}}";

  private ChromeDriver browser;

  @AfterEach
  void thePageLoggedNothingAndAskedForNothing() throws IOException {
    if (browser == null) {
      return;
    }
    try {
      assertThat(browser.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
      for (LogEntry entry : browser.manage().logs().get(LogType.PERFORMANCE)) {
        String url = json(entry.getMessage()).at("/message/params/request/url").asText();
        assertThat(url).matches("|data:.*|file:.*/report.html");
      }
    } finally {
      browser.quit();
    }
  }

  @Test
  void canBeSearchedSortedAndOpenedByKeyboardAndShowsIdsAsText() throws IOException {
    write(
        "in.tsv",
        "user\tips\ttime\nann\t$A,$B\t2026-01-02\n%s\t$A,$B\t2026-01-05\ncy\t$B,192.0.2.9\t2026-01-06\ndee\t192.0.2.9\t2026-01-06\n"
            .formatted(HOSTILE));
    kindred("run ~/in.tsv -o ~/<i>out --evidence").succeeded();
    kindred("report ~/<i>out -o ~/report.html").succeeded();
    open();

    assertThat(texts("h1")).containsExactly("<i>out");
    assertThat(texts(".caution").get(0)).contains("a lead, not proof");
    assertThat(texts("#pairs tbody tr")).hasSize(4).first().isEqualTo(HOSTILE + " and ann 2 2");

    find("#pairs th:nth-child(2) button").click();
    find("#pairs th:nth-child(2) button").sendKeys(Keys.ENTER);
    assertThat(texts("#pairs tbody td:nth-child(2)")).containsExactly("1", "1", "1", "2");

    find("#rings tbody button").sendKeys(Keys.ENTER);
    assertThat(browser.findElements(By.cssSelector("dialog svg .user")))
        .map(node -> node.getDomAttribute("aria-label"))
        .containsExactly(HOSTILE, "ann");
    assertThat(texts("dialog svg .ip text")).containsExactlyInAnyOrder(A, B);
    find("dialog form button").sendKeys(Keys.ESCAPE);

    find("#search").sendKeys("DEE");
    assertThat(texts("#pairs tbody tr")).containsExactly("cy and dee 1 2");
    assertThat(texts("#rings tbody tr")).isEmpty();

    find("#pairs tbody td:nth-child(3)").click();
    assertThat(texts("dialog tbody tr"))
        .containsExactly("192.0.2.9 2 1 login, 2026-01-06 1 login, 2026-01-06");
    find("dialog form button").click();

    find(".bar").click();
    assertThat(texts("#crowding [role=status]"))
        .containsExactly("--max-ip-users 1 would drop 3 IPs, and with them 100% of all links.");
    assertThat(texts("img, i")).isEmpty();
    assertThat(browser.executeScript("return document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
  }

  @Test
  void worksWithoutEvidence() throws IOException {
    write("in.tsv", FAMILY);
    kindred("run ~/in.tsv -o ~/out --rank jaccard").succeeded();
    kindred("report ~/out -o ~/report.html").succeeded();
    open();

    find("#rings tbody button").click();

    assertThat(texts("dialog tbody tr")).containsExactly("ann and bob 2");
    assertThat(find("dialog").getText()).contains("--evidence");
  }

  @Test
  void anEmptyResultHasAPageToo() throws IOException {
    write("in.csv", "user,ip\n");
    kindred("run ~/in.csv -o ~/out").succeeded();
    kindred("report ~/out -o ~/report.html").succeeded();
    open();

    assertThat(find("#pairs").getText()).contains("No two users match.");
  }

  @Test
  void staysUnderTenMegabytesWithTheWorstIdsAndSaysWhatItLeftOut() throws IOException {
    String rows =
        IntStream.range(0, 1200)
            .mapToObj(i -> "%s%d,10.0.%d.%3$d 10.1.%3$d.1\n".formatted("<".repeat(4000), i, i / 5))
            .collect(Collectors.joining());
    write("in.csv", "user,ips\n" + rows);
    kindred("run ~/in.csv -o ~/out --evidence").succeeded();

    kindred("report ~/out -o ~/report.html").succeeded();

    assertThat(Files.size(folder.resolve("report.html"))).isBetween(5_000_000L, 10_000_000L);
    kindred("report ~/out -o ~/report.html").failed("--overwrite");
    open();
    assertThat(texts("#rings .note, #pairs .note"))
        .anyMatch(note -> note.contains("of 240"))
        .anyMatch(note -> note.contains("These are the strongest"));
  }

  @Test
  void aLargeRingIsDrawnInOnePieceAndThePageSaysWhatItCovers() throws IOException {
    // A chain, whose neighbours lie far apart in the order of ids.
    write(
        "in.csv",
        "user,ips\n"
            + IntStream.range(0, 101)
                .mapToObj(i -> "u%d,10.0.0.%d 10.0.0.%d\n".formatted(i * 37 % 101, i, i + 1))
                .collect(Collectors.joining()));
    kindred("run ~/in.csv -o ~/out").succeeded();
    kindred("report ~/out -o ~/report.html --min-shared 1 --max-ip-users 5").succeeded();
    open();

    assertThat(find("#rings .note").getText())
        .contains("at most 5 users", "the search covers only");
    find("#rings tbody button").click();
    assertThat(browser.findElements(By.cssSelector("dialog svg line"))).hasSize(59);
  }

  @Test
  void aRingShowsOnlyIpsThatCountAndNoIdTurnsAnother() throws IOException {
    write(
        "in.csv",
        "user,ips,time\na\u202e,$A,2026-01-01\nbob,$A,2026-01-01\na\u202e,$B,2025-01-01\nbob,$B,2026-01-01\n");
    kindred("run ~/in.csv -o ~/out --evidence --max-gap 1d").succeeded();
    kindred("report ~/out -o ~/report.html --min-shared 1").succeeded();
    open();

    assertThat(texts("#pairs tbody td:first-child")).containsExactly("a\\u202e and bob");
    find("#rings tbody button").click();
    assertThat(texts("dialog svg .ip text")).containsExactly(A);
  }

  private void open() {
    Optional<File> chromium = onPath("chromium");
    Optional<File> driver = onPath("chromedriver");
    if (chromium.isEmpty() || driver.isEmpty()) {
      assertThat(System.getenv("CI"))
          .as("CI, where chromium and chromedriver must be installed")
          .isNull();
      System.err.println(
          "Skipping a test of the report: chromium and chromedriver are not on the PATH.");
      assumeTrue(false);
    }
    var logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.ALL);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    var options = new ChromeOptions().setBinary(chromium.orElseThrow());
    options.addArguments(
        "--headless",
        "--window-size=500,900",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
    }
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    browser =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(driver.orElseThrow()).build(),
            options);
    browser.get(folder.resolve("report.html").toUri().toString());
  }

  private WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  private List<String> texts(String selector) {
    return browser.findElements(By.cssSelector(selector)).stream()
        .map(element -> element.getText().replace('\n', ' '))
        .toList();
  }

  private static Optional<File> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(dir -> new File(dir, program))
        .filter(File::canExecute)
        .findFirst();
  }
}
