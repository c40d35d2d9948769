package dev.kindred.io.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.model.Login;
import dev.kindred.testing.LogFiles;
import dev.kindred.testing.RandomLogs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file is read whole, as it was when the run began, or else reading fails. */
final class WholeFileTest {
  private static final List<Login> LOGINS = new RandomLogs(1).logins(300);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aFileThatIsReplacedBeforeItIsReadFails(LogFiles form) throws IOException {
    Path file = form.write(LOGINS.subList(0, 100), folder);
    Extent whole = Splits.whole(file);
    Format format = Splits.survey(file, FormatOptions.DEFAULT);
    Files.delete(file);
    form.write(LOGINS.subList(100, 400), folder);

    assertThatThrownBy(() -> format.open(whole, List.of())).hasMessageContaining("replaced");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void aLogThatIsTruncatedWhileItIsReadFailsEvenIfItGrowsAgain(int timesAsLong) throws IOException {
    Path file =
        Files.writeString(folder.resolve("in"), "user,ip\n" + "ann,192.0.2.1\n".repeat(20_000));
    try (InputStream in = Splits.whole(file).open(0, Files.size(file))) {
      in.readNBytes(100);
      Files.writeString(file, "bob,192.0.2.2\n".repeat(20_000 * timesAsLong));

      assertThatThrownBy(in::readAllBytes).hasMessageContaining("truncated or replaced");
    }
  }

  @Test
  void aLogThatGrowsIsReadAsItWas() throws IOException {
    Path file = Files.writeString(folder.resolve("in"), "user,ip\n");
    Extent whole = Splits.whole(file);
    Files.writeString(file, "ann,192.0.2.1\n", StandardOpenOption.APPEND);

    assertThat(read(whole)).asString(UTF_8).isEqualTo("user,ip\n");
  }

  /** Only a file over 1 MiB is decoded on several threads. */
  @Test
  void aLargeBzip2FileIsReadWholeOrNotAtAll() throws IOException {
    byte[] noise = new byte[1_100_000];
    new Random(1).nextBytes(noise);
    var text = new ByteArrayOutputStream();
    var stored = new ByteArrayOutputStream();
    for (byte[] stream : List.of(noise, new byte[0], new byte[3 << 20])) {
      text.write(stream);
      try (var out = new BZip2CompressorOutputStream(stored, 1)) {
        out.write(stream);
      }
    }
    byte[] whole = stored.toByteArray();
    assertThat(read(bzip2(whole))).isEqualTo(text.toByteArray());

    for (int at : List.of(5, 50_000, whole.length - 8)) {
      byte[] flipped = whole.clone();
      flipped[at] ^= 1;
      assertThatThrownBy(() -> read(bzip2(flipped))).isInstanceOf(IOException.class);
    }
    for (int lost : List.of(1, 10, 30)) {
      assertThatThrownBy(() -> read(bzip2(Arrays.copyOf(whole, whole.length - lost))))
          .isInstanceOf(IOException.class);
    }
  }

  private Extent bzip2(byte[] bytes) throws IOException {
    return Splits.whole(Files.write(folder.resolve("in.bz2"), bytes));
  }

  private static byte[] read(Extent whole) throws IOException {
    try (InputStream in = whole.open(0, whole.fileLength())) {
      return in.readAllBytes();
    }
  }
}
