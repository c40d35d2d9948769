package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Session;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;

final class ErrorsTest {
  @Test
  void runningOutOfMemoryAsksForTwiceTheHeapAndGuessesNoCause() {
    var err = new ByteArrayOutputStream();
    var console =
        new Console(
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintStream(err, true, UTF_8),
            false,
            false);
    var session = new Session(new Configuration(false), console, true);

    Errors.report(new IOException(new OutOfMemoryError()), false, session);

    String advice = err.toString(UTF_8);
    assertThat(advice).contains("Out of memory", "JAVA_OPTS=-Xmx").doesNotContain("IP");
    long gigabytes = Long.parseLong(advice.replaceAll("(?s).*-Xmx(\\d+)g.*", "$1"));
    assertThat(gigabytes << 30).isGreaterThanOrEqualTo(2 * Runtime.getRuntime().maxMemory());
  }
}
