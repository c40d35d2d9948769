package dev.kindred.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

final class ProgressTest {
  private final ByteArrayOutputStream shown = new ByteArrayOutputStream();
  private long millis;

  @Test
  void aTerminalGetsOneLineThatIsErasedAtTheEnd() {
    try (Progress progress = progress(true)) {
      progress.update("read", 3, 0.1);
      millis = 1000;
      progress.update("list", 1, 0.5);
      progress.update("list", 1, 0.6);
    }

    assertThat(shown.toString(UTF_8)).isEqualTo("\r\033[KStage 3 of 4, 50%: list\r\033[K");
  }

  @Test
  void aLogGetsALineEveryHalfMinute() {
    try (Progress progress = progress(false)) {
      for (millis = 0; millis <= 70_000; millis += 1000) {
        progress.update("rank", 0, millis / 100_000.0);
      }
    }

    assertThat(shown.toString(UTF_8))
        .isEqualTo("Stage 1 of 1, 30%: rank\nStage 1 of 1, 60%: rank\n");
  }

  private Progress progress(boolean terminal) {
    return new Progress(new PrintStream(shown, true, UTF_8), terminal, () -> millis);
  }
}
