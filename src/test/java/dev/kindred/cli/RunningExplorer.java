package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Session;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.conf.Configuration;

/** {@code kindred explore}, running on a thread of its own. */
final class RunningExplorer implements AutoCloseable {
  /** The first line of its standard output. */
  final String address;

  private final Session session;
  private final CompletableFuture<Integer> status;

  /** Takes the arguments after the command's name, in which {@code ~} is the folder. */
  RunningExplorer(Path folder, String arguments) throws IOException {
    var out = new PipedOutputStream();
    var lines = new BufferedReader(new InputStreamReader(new PipedInputStream(out), UTF_8));
    var err = new ByteArrayOutputStream();
    var outStream = new PrintStream(out, true, UTF_8);
    var console =
        new Console(
            InputStream.nullInputStream(), out, new PrintStream(err, true, UTF_8), false, false);
    session = new Session(new Configuration(false), console, true);
    String[] words = ("explore " + arguments).replace("~", folder.toString()).split(" ", -1);
    status =
        CompletableFuture.supplyAsync(() -> Kindred.execute(session, words))
            .whenComplete((ended, failure) -> outStream.close());
    address = lines.readLine();
    assertThat(address).as(err.toString(UTF_8)).isNotNull();
  }

  /** Stops it as Ctrl-C does. */
  @Override
  public void close() {
    session.close();
    assertThat(status.join()).isZero();
  }
}
