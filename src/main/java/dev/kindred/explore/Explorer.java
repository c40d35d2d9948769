package dev.kindred.explore;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.kindred.report.Findings;
import dev.kindred.report.Lookups;
import dev.kindred.report.Page;
import dev.kindred.report.ShownResult;
import dev.kindred.report.Views;
import dev.kindred.report.Views.Window;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URLDecoder;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Answers the questions of {@code sources/server.js}. Look-ups are answered at once. Leads and
 * rings are found in the background, and only the questions about them wait for that.
 */
public final class Explorer {
  /** Rows that come from one record, or from memory. */
  private static final int ROWS = 1000;

  /** Each of a key's users takes a look-up of its own. */
  private static final int KEY_USERS = 100;

  private final Lookups lookups;
  private final FutureTask<Findings> findings;
  private final String page;

  record Response(int status, String type, String body) {}

  /** Starts to find the leads and rings. */
  public Explorer(ShownResult shown) throws IOException {
    lookups = new Lookups(shown);
    page = Page.ofExplorer(shown);
    findings = new FutureTask<>(() -> new Findings(shown, lookups));
    var background = new Thread(this::prepare, "find leads and rings");
    background.setDaemon(true);
    background.start();
  }

  /** Takes the path below the secret, and the query as it was sent. */
  Response respond(String path, String query) {
    try {
      return path.isEmpty()
          ? new Response(HTTP_OK, "text/html", page)
          : new Response(HTTP_OK, "application/json", Views.toJson(answer(path, Query.of(query))));
    } catch (IllegalArgumentException e) {
      return new Response(HTTP_BAD_REQUEST, "text/plain", String.valueOf(e.getMessage()));
    } catch (IOException | RuntimeException e) {
      return new Response(HTTP_INTERNAL_ERROR, "text/plain", String.valueOf(e.getMessage()));
    }
  }

  private void prepare() {
    // The first look-up of each sort loads classes, so it is made here, where nobody waits for it.
    respond("search", "text=0.0.0.0");
    respond("user", "id=0");
    respond("pair", "id=0&other=1");
    findings.run();
  }

  private @Nullable Object answer(String question, Query query) throws IOException {
    return switch (question) {
      case "leads" -> findings().leads();
      case "rings" -> findings().rings(query.window(ROWS));
      case "ring" -> findings().ring(query.get("id"), query.window(ROWS)).orElse(null);
      case "ring-of" -> findings().ringOf(query.get("id")).orElse(null);
      case "user" -> lookups.user(query.get("id"), query.window(ROWS));
      case "pair" -> lookups.pair(query.get("id"), query.get("other"), query.window(ROWS));
      case "key" ->
          lookups.key(query.get("kind"), query.get("text"), query.window(KEY_USERS)).orElse(null);
      case "search" -> lookups.search(query.get("text"));
      default -> throw new IllegalArgumentException("There is no such question.");
    };
  }

  private Findings findings() throws IOException {
    try {
      return findings.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("The explorer has stopped.");
    } catch (ExecutionException e) {
      throw new IOException(
          e.getCause() instanceof OutOfMemoryError
              ? "The rings do not fit in memory. Start again with more, as in JAVA_OPTS=-Xmx4g."
              : "The leads and rings could not be found: " + e.getCause(),
          e);
    }
  }

  /** A request's parameters, still encoded. */
  private record Query(Map<String, String> parameters) {
    static Query of(String query) {
      return new Query(Splitter.on('&').omitEmptyStrings().withKeyValueSeparator('=').split(query));
    }

    String get(String name) {
      String value = parameters.get(name);
      if (value == null) {
        throw new IllegalArgumentException("The question has no '%s'.".formatted(name));
      }
      return URLDecoder.decode(value, UTF_8);
    }

    Window window(int size) {
      Integer from = Ints.tryParse(parameters.getOrDefault("from", "0"));
      if (from == null || from < 0 || from > Integer.MAX_VALUE - size) {
        throw new IllegalArgumentException("'from' must be the number of a row.");
      }
      return new Window(from, size);
    }
  }
}
