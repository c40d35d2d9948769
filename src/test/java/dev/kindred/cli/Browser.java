package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/**
 * One headless Chromium for a class of tests. A test fails if its page logs anything, or asks for
 * anything outside the address that was opened.
 */
final class Browser implements AfterEachCallback, AfterAllCallback {
  /** Calls back once the page that the address names is shown. */
  private static final String AWAIT_PAGE =
      """
      const done = arguments[0];
      const check = () => document.querySelector("main").ariaBusy === "false" ? done() : setTimeout(check, 10);
      requestAnimationFrame(() => setTimeout(check, 10));
      """;

  private ChromeDriver driver;
  private String root = "";

  /** Opens a report or an explorer, on a wide screen. */
  void open(String address) {
    if (driver == null) {
      driver = start();
    }
    root = address;
    resize(1280);
    driver.get(address);
    settle();
  }

  /** Goes to the page at an address such as {@code user/ann}. */
  void go(String page) {
    driver.get(root + "#/" + page);
    settle();
  }

  /** Returns the address of the page that is shown, as {@link #go} takes it. */
  String page() {
    return (String) run("return location.hash.slice(2)");
  }

  void resize(int width) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Lays the page out as for printing, which lasts until the test ends. */
  void preparePrint() {
    run("dispatchEvent(new Event('beforeprint'))");
    driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", "print"));
  }

  void back() {
    driver.navigate().back();
    settle();
  }

  void reload() {
    driver.navigate().refresh();
    settle();
  }

  void click(String selector) {
    find(selector).click();
    settle();
  }

  void clickLink(String within, String text) {
    find(within).findElement(By.linkText(text)).click();
    settle();
  }

  void type(String selector, CharSequence... keys) {
    find(selector).sendKeys(keys);
    settle();
  }

  /** Presses keys on whatever has the focus. */
  void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
    settle();
  }

  void search(String text) {
    find("#search").clear();
    type("#search", text);
    press(Keys.ENTER);
  }

  /** Drags the mouse across an element, from its left edge to its right. */
  void dragOver(String selector) {
    WebElement element = find(selector);
    int half = element.getSize().getWidth() / 2 - 1;
    new Actions(driver)
        .moveToElement(element, -half, 0)
        .clickAndHold()
        .moveByOffset(half, 0)
        .moveByOffset(half, 0)
        .release()
        .perform();
    settle();
  }

  /** Clicks a button that saves a file, and returns the file's text. */
  String save(String selector) {
    run(
        "const create = URL.createObjectURL; URL.createObjectURL = (blob) => create(window.saved = blob)");
    click(selector);
    var bytes = (List<?>) run("return saved.arrayBuffer().then((it) => [...new Uint8Array(it)])");
    byte[] text = new byte[bytes.size()];
    for (int i = 0; i < text.length; i++) {
      text[i] = ((Long) bytes.get(i)).byteValue();
    }
    return new String(text, UTF_8);
  }

  /** Waits for the element, since parts of a page fill in later. */
  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  String text(String selector) {
    return find(selector).getText().replace('\n', ' ');
  }

  /** Returns the text of each such element that can be seen, on one line. */
  List<String> texts(String selector) {
    Object texts =
        run(
            "return [...document.querySelectorAll(arguments[0])].filter((it) => it.checkVisibility()).map((it) => it.innerText)",
            selector);
    return ((List<?>) texts)
        .stream().map(text -> text.toString().replaceAll("\\s+", " ").strip()).toList();
  }

  String focused() {
    return driver.switchTo().activeElement().getAccessibleName();
  }

  Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  @Override
  public void afterEach(ExtensionContext test) throws IOException {
    if (driver == null) {
      return;
    }
    driver.get("about:blank");
    driver.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("media", ""));
    List<LogEntry> events = driver.manage().logs().get(LogType.PERFORMANCE).getAll();
    assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    for (LogEntry event : events) {
      assertThat(CommandTest.json(event.getMessage()).at("/message/params/request/url").asText())
          .matches(url -> url.isEmpty() || url.startsWith("data:") || url.startsWith(root));
    }
  }

  @Override
  public void afterAll(ExtensionContext tests) {
    if (driver != null) {
      driver.quit();
      driver = null;
    }
  }

  private void settle() {
    driver.executeAsyncScript(AWAIT_PAGE);
  }

  private static ChromeDriver start() {
    Optional<File> chromium = onPath("chromium");
    Optional<File> chromedriver = onPath("chromedriver");
    if (chromium.isEmpty() || chromedriver.isEmpty()) {
      assertThat(System.getenv("CI"))
          .as("CI, where chromium and chromedriver must be installed")
          .isNull();
      System.err.println("Skipping a browser test: chromium and chromedriver are not on the PATH.");
      assumeTrue(false);
    }
    var logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.ALL);
    logs.enable(LogType.PERFORMANCE, Level.ALL);
    var options = new ChromeOptions().setBinary(chromium.orElseThrow());
    options.addArguments(
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox"); // Chromium does not start as root without it.
    }
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    options.setImplicitWaitTimeout(Duration.ofSeconds(20));
    var driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.orElseThrow())
                .build(),
            options);
    driver.executeCdpCommand("Browser.setDownloadBehavior", Map.of("behavior", "deny"));
    return driver;
  }

  private static Optional<File> onPath(String program) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(dir -> new File(dir, program))
        .filter(File::canExecute)
        .findFirst();
  }
}
