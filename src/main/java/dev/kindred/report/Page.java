package dev.kindred.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.mustachejava.DefaultMustacheFactory;
import com.google.common.hash.Hashing;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.net.URI;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Joins the front end and its data into one HTML page, which loads no other file. */
public final class Page {
  private static final String GENERATOR = "<meta name=\"generator\" content=\"Kindred ";
  private static final List<String> STYLES = List.of("page", "table", "timeline", "graph", "print");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import \\{[^}]*} from \"(.+)\";\n");

  /** What {@code data.js} reads. */
  private record Data(About about, HeldPages.@Nullable Held held) {}

  private Page() {}

  /** Says whether a file that begins like this is a report. */
  public static boolean couldBe(String beginning) {
    return beginning.contains(GENERATOR);
  }

  /** Returns the explorer's page, which asks its server for all that it shows. */
  public static String ofExplorer(ShownResult shown) throws IOException {
    return render(About.ofExplorer(shown), null);
  }

  static String render(About about, HeldPages.@Nullable Held held) throws IOException {
    String library =
        "/*\n%s*/\n%s".formatted(read("cytoscape/LICENSE"), read("cytoscape/cytoscape.min.js"));
    String script = withImports(URI.create("main.js"), new HashSet<>());
    var style = new StringBuilder();
    for (String name : STYLES) {
      style.append(read("style/%s.css".formatted(name)));
    }
    Map<String, Object> parts =
        Map.of(
            "name", about.name(),
            "form", about.form(),
            "version", about.version(),
            "connect", held == null ? "'self'" : "'none'",
            "style", style,
            "library", library,
            "libraryHash", hash(library),
            "script", script,
            "scriptHash", hash(script),
            "data", Views.toJson(new Data(about, held)));
    var html = new StringWriter();
    new DefaultMustacheFactory()
        .compile(new StringReader(read("page.html")), "page")
        .execute(html, parts);
    return html.toString();
  }

  /**
   * Returns a module after those that it imports. A page in one file cannot import, so they become
   * one module, in which no two may declare the same name.
   */
  private static String withImports(URI module, Set<URI> included) throws IOException {
    if (!included.add(module)) {
      return "";
    }
    var script = new StringBuilder();
    Matcher imports = IMPORT.matcher(read(module.getPath()));
    while (imports.find()) {
      script.append(withImports(module.resolve(imports.group(1)), included));
    }
    return script + imports.replaceAll("");
  }

  /** The page's security policy lets only the scripts with these hashes run. */
  private static String hash(String script) {
    return Base64.getEncoder().encodeToString(Hashing.sha256().hashString(script, UTF_8).asBytes());
  }

  private static String read(String resource) throws IOException {
    try (InputStream in = Page.class.getResourceAsStream(resource)) {
      return new String(Objects.requireNonNull(in, resource).readAllBytes(), UTF_8)
          .replace("\r\n", "\n");
    }
  }
}
