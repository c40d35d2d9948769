package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The explorer's server and its guards, asked over a plain socket. */
final class ExploreTest extends CommandTest {
  private RunningExplorer explorer;
  private URI address;

  private record Reply(int status, String headers, String body) {}

  @BeforeEach
  void start() throws IOException {
    String crowd =
        IntStream.range(0, 250)
            .mapToObj("u%03d\t192.0.2.200\n"::formatted)
            .collect(Collectors.joining());
    write("in.tsv", FAMILY + crowd);
    kindred("run ~/in.tsv -o ~/out --evidence --top 5").succeeded();
    explorer = new RunningExplorer(folder, "~/out");
    address = URI.create(explorer.address);
  }

  @AfterEach
  void stop() {
    explorer.close();
  }

  @Test
  void printsALoopbackAddressWithANewSecretEachTime() throws IOException {
    assertThat(explorer.address).matches("http://127\\.0\\.0\\.1:\\d+/[0-9a-f]{32}/");
    try (var second = new RunningExplorer(folder, "~/out")) {
      assertThat(URI.create(second.address).getPath()).isNotEqualTo(address.getPath());
    }
  }

  @Test
  void servesThePageWithHeadersThatKeepItPrivate() throws IOException {
    Reply page = get("");

    assertThat(page.status).isEqualTo(200);
    assertThat(page.body).contains("default-src 'none'", "connect-src 'self'");
    assertThat(page.headers)
        .containsIgnoringCase("Cache-Control: no-store")
        .containsIgnoringCase("Referrer-Policy: no-referrer")
        .containsIgnoringCase("frame-ancestors 'none'")
        .doesNotContainIgnoringCase("Access-Control");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/", "/user?id=ann", "/WRONG/user?id=ann", "/SHORT/", "/x/../SECRET/"})
  void aRequestWithoutTheSecretGetsNothing(String path) throws IOException {
    String secret = address.getPath().replace("/", "");
    String target =
        path.replace("WRONG", "0".repeat(secret.length()))
            .replace("SHORT", secret.substring(0, secret.length() - 1))
            .replace("SECRET", secret);

    Reply reply = send("GET " + target, "Host: " + address.getAuthority());

    assertThat(reply.status).isEqualTo(404);
    assertThat(reply.body).isEmpty();
    assertThat(reply.headers).doesNotContain(secret);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Host: example.com:PORT",
        "Host: localhost:PORT",
        "Host: 127.0.0.1",
        "Host: 127.0.0.1:PORT.example.com",
        "Host: 127.0.0.1:PORT\r\nHost: example.com",
        "Accept: */*"
      })
  void aRequestForAnotherHostGetsNothing(String header) throws IOException {
    Reply reply =
        send(
            "GET " + address.getPath() + "user?id=ann",
            header.replace("PORT", Integer.toString(address.getPort())));

    assertThat(reply.status).isEqualTo(403);
    assertThat(reply.body).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"POST", "PUT", "DELETE", "OPTIONS"})
  void itOnlyReads(String method) throws IOException {
    Reply reply = send(method + " " + address.getPath(), "Host: " + address.getAuthority());

    assertThat(reply.status).isEqualTo(405);
    assertThat(reply.body).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_summary.json",
        "../out/_summary.json",
        "user",
        "user?id",
        "user?id=ann&from=-1",
        "pair?id=ann&other=ann",
        "key?kind=card&text=x"
      })
  void aWrongQuestionGetsAMessageAndNoFile(String question) throws IOException {
    Reply reply = get(question);

    assertThat(reply.status).isEqualTo(400);
    assertThat(reply.body).isNotEmpty().doesNotContain("kindred_version", "Exception");
  }

  @Test
  void aKeysUsersComeInPages() throws IOException {
    JsonNode users = json(get("key?kind=ip&text=192.0.2.200&from=200").body).path("users");

    assertThat(users.path("all").asInt()).isEqualTo(250);
    assertThat(users.findValuesAsText("id")).hasSize(50).startsWith("u200").endsWith("u249");
  }

  @Test
  void aDamagedResultIsNamed() throws IOException {
    get("leads");
    try (var files = Files.newDirectoryStream(folder.resolve("out"), "part-*")) {
      for (var part : files) {
        Files.writeString(part, "cut");
      }
    }

    Reply reply = get("user?id=u007");

    assertThat(reply.status).isEqualTo(500);
    assertThat(reply.body).contains("part-", "Copy");
  }

  @Test
  void takesAPortOnlyWhileItRuns() throws IOException {
    kindred("explore ~/out --port " + address.getPort()).failed("Cannot listen", "--port");
    kindred("explore ~/out --port 65536").wasMisused("--port");

    explorer.close();

    assertThatThrownBy(() -> get("")).isInstanceOf(ConnectException.class);
    explorer = new RunningExplorer(folder, "~/out --port " + address.getPort());
    assertThat(URI.create(explorer.address).getPort()).isEqualTo(address.getPort());
  }

  private Reply get(String question) throws IOException {
    return send("GET " + address.getPath() + question, "Host: " + address.getAuthority());
  }

  private Reply send(String request, String header) throws IOException {
    try (var socket = new Socket(address.getHost(), address.getPort())) {
      String message = "%s HTTP/1.1\r\n%s\r\nConnection: close\r\n\r\n".formatted(request, header);
      socket.getOutputStream().write(message.getBytes(UTF_8));
      String[] reply =
          new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
      return new Reply(Integer.parseInt(reply[0].split(" ", -1)[1]), reply[0], reply[1]);
    }
  }
}
