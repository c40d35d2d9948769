package dev.kindred.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.DefaultMustacheFactory;
import com.google.common.hash.Hashing;
import dev.kindred.io.table.StoredResult;
import dev.kindred.model.Ring;
import dev.kindred.model.Version;
import dev.kindred.ring.Rings;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One page that holds all that it shows and all that it runs, and stays under 10 MB. */
public final class Report {
  private static final String GENERATOR = "<meta name=\"generator\" content=\"Kindred ";

  private Report() {}

  /** Says whether a file that begins like this is a report. */
  public static boolean couldBe(String beginning) {
    return beginning.contains(GENERATOR);
  }

  /** Returns the page for a result and its rings, which come largest first. */
  public static String render(String title, StoredResult result, Rings joining, List<Ring> rings)
      throws IOException {
    String data = new ReportData(result, joining, rings).toJson();
    String d3 = "/*\n" + resource("d3/LICENSE") + "*/\n" + resource("d3/d3.min.js");
    String script =
        String.join("\n", resource("dom.js"), resource("charts.js"), resource("report.js"));
    Map<String, String> page =
        Map.of(
            "title",
            title,
            "version",
            Version.get(),
            "style",
            resource("report.css"),
            "d3",
            d3,
            "script",
            script,
            "d3Hash",
            hash(d3),
            "scriptHash",
            hash(script),
            "data",
            data);

    var html = new StringWriter();
    new DefaultMustacheFactory()
        .compile(new StringReader(resource("report.html")), "report")
        .execute(html, page);
    return html.toString();
  }

  /** The page's security policy lets only the scripts with these hashes run. */
  private static String hash(String script) {
    return Base64.getEncoder().encodeToString(Hashing.sha256().hashString(script, UTF_8).asBytes());
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(Report.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
    }
  }
}
