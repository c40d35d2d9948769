package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Session;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real command in this JVM, on files in a folder of the test's own. */
abstract class CommandTest {
  static final String A = "203.0.113.7";
  static final String B = "198.51.100.20";

  /** Makes a run use MapReduce jobs, however small its input is. */
  static final String ON_JOBS = " -Dkindred.in-memory.bytes=0 -Dmapreduce.task.io.sort.mb=2";

  static final String FAMILY =
      "user_id\tips\nann\t%1$s,%2$s,%1$s\nbob\t%2$s,%1$s\ncy\t%2$s\ndee\t192.0.2.33\n"
          .formatted(A, B);
  static final List<String> FAMILY_ROWS =
      List.of("ann bob 2 2", "ann cy 1 3", "bob ann 2 2", "bob cy 1 3", "cy ann 1 3", "cy bob 1 3");
  static final List<String> ANN_AND_BOB = List.of("ann bob 1 2", "bob ann 1 2");

  private static final Pattern WORD = Pattern.compile("'([^']*)'|(\\S+)");

  @TempDir Path folder;
  @TempDir Path scratch;
  byte[] standardInput = {};
  boolean terminal;

  /** What a command did. */
  record Outcome(int status, String out, String err) {
    String succeeded() {
      assertThat(status).as(err).isZero();
      return out;
    }

    /** Returns the TSV's rows, with spaces for tabs. */
    List<String> rows() {
      assertThat(succeeded()).startsWith("user_id\tother_id\tshared_ips\trarest_ip_users");
      return out.lines().skip(1).map(line -> line.replace('\t', ' ')).toList();
    }

    void failed(String... words) {
      endedWith(Kindred.FAILURE, words);
    }

    void wasMisused(String... words) {
      endedWith(Kindred.WRONG_USAGE, words);
    }

    private void endedWith(int expected, String... words) {
      assertThat(status).as(err).isEqualTo(expected);
      assertThat(err).contains(words).doesNotContain("\tat ", "Exception");
      assertThat(out).isEmpty();
    }
  }

  @AfterEach
  void noTemporaryFileIsLeft() throws IOException {
    assertThat(scratch).isEmptyDirectory();
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files).noneMatch(file -> file.toString().contains(".kindred-"));
    }
  }

  /** Runs a command line, in which {@code ~} is the folder and '…' quotes a word. */
  Outcome kindred(String line) {
    String[] args =
        WORD.matcher(line)
            .results()
            .map(
                word ->
                    (word.group(1) != null ? word.group(1) : word.group(2))
                        .replace("~", folder.toString()))
            .toArray(String[]::new);
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var console =
        new Console(
            new ByteArrayInputStream(standardInput),
            out,
            new PrintStream(err, true, UTF_8),
            terminal,
            terminal);
    var conf = new Configuration(false);
    conf.set("crunch.tmp.dir", scratch.toString());
    int status = Kindred.execute(new Session(conf, console, true), args);
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Writes a file. In the text, $A and $B are two addresses. */
  Path write(String name, String text) throws IOException {
    return write(name, text.replace("$A", A).replace("$B", B).getBytes(UTF_8));
  }

  Path write(String name, byte[] bytes) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.write(folder.resolve(name), bytes);
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  JsonNode summary(String result) throws IOException {
    return json(read(result + "/_summary.json"));
  }

  static JsonNode json(String text) throws IOException {
    return new ObjectMapper().readTree(text);
  }
}
