package dev.kindred.explore;

import static java.net.HttpURLConnection.HTTP_BAD_METHOD;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.kindred.model.KindredException;
import java.io.Closeable;
import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * Serves an {@link Explorer}, and keeps everybody else from its personal data. Other machines
 * cannot reach the loopback address. Other users of this machine lack the secret in the path. A web
 * site that points its own name at this address sends that name as the {@code Host}, and is
 * refused.
 */
public final class Server implements Closeable {
  private static final int SECRET_BYTES = 16;
  private static final int DEFAULT_HTTP_PORT = 80;

  private final Explorer explorer;
  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final String host;
  private final String root;

  /** Starts to listen on a port, or on any free one if it is 0. */
  public Server(Explorer explorer, int port) throws IOException {
    this.explorer = explorer;
    // Without this, each answer's body waits 40 ms for the browser to acknowledge its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    try {
      http = HttpServer.create(new InetSocketAddress(loopback, port), 0);
    } catch (BindException e) {
      throw new KindredException(
          "Cannot listen on port %d: %s. Choose another --port, or leave it out for a free one."
              .formatted(port, e.getMessage()),
          e);
    }
    host =
        loopback.getHostAddress()
            + (port == DEFAULT_HTTP_PORT ? "" : ":" + http.getAddress().getPort());
    byte[] secret = new byte[SECRET_BYTES];
    new SecureRandom().nextBytes(secret);
    root = "/" + HexFormat.of().formatHex(secret) + "/";
    http.createContext("/", this::handle);
    http.setExecutor(threads);
    http.start();
  }

  /** Returns the address to open. Whoever has it can read the result. */
  public String address() {
    return "http://" + host + root;
  }

  /** Waits until the server is closed, or this thread is interrupted. */
  public void awaitClose() {
    try {
      threads.awaitTermination(Long.MAX_VALUE, TimeUnit.DAYS);
    } catch (InterruptedException stopped) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Headers headers = exchange.getResponseHeaders();
      headers.set("Cache-Control", "no-store");
      headers.set("Content-Security-Policy", "frame-ancestors 'none'");
      headers.set("Cross-Origin-Resource-Policy", "same-origin");
      headers.set("Referrer-Policy", "no-referrer");
      headers.set("X-Content-Type-Options", "nosniff");
      String path = exchange.getRequestURI().getRawPath();
      if (!List.of(host).equals(exchange.getRequestHeaders().get("Host"))) {
        exchange.sendResponseHeaders(HTTP_FORBIDDEN, -1);
      } else if (!hasSecret(path)) {
        exchange.sendResponseHeaders(HTTP_NOT_FOUND, -1);
      } else if (!exchange.getRequestMethod().equals("GET")) {
        headers.set("Allow", "GET");
        exchange.sendResponseHeaders(HTTP_BAD_METHOD, -1);
      } else {
        String query = Objects.requireNonNullElse(exchange.getRequestURI().getRawQuery(), "");
        Explorer.Response response = explorer.respond(path.substring(root.length()), query);
        byte[] body = response.body().getBytes(UTF_8);
        headers.set("Content-Type", response.type() + "; charset=utf-8");
        exchange.sendResponseHeaders(response.status(), body.length);
        exchange.getResponseBody().write(body);
      }
    }
  }

  /** The comparison takes the same time however much of a guess is right. */
  private boolean hasSecret(String path) {
    return path.length() >= root.length()
        && MessageDigest.isEqual(
            root.getBytes(UTF_8), path.substring(0, root.length()).getBytes(UTF_8));
  }
}
