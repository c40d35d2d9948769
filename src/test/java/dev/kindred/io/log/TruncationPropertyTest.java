package dev.kindred.io.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.model.KindredException;
import dev.kindred.model.Login;
import dev.kindred.testing.LogFiles;
import dev.kindred.testing.RandomLogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.crunch.Pipeline;
import org.apache.crunch.impl.mem.MemPipeline;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A file that is cut at any byte fails wherever its format can tell, and never gives wrong rows.
 */
final class TruncationPropertyTest {
  private static final List<Login> LOGINS = new RandomLogs(3).logins(12).subList(0, 24);

  private final Configuration conf = new Configuration(false);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void aWholeFileGivesItsLogins(LogFiles form) throws IOException {
    assertThat(read(form.write(LOGINS, folder), TimeUse.REQUIRED)).contains(LOGINS);
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON_ARRAY", "GZIP", "BZIP2", "ZSTD", "LZ4", "PARQUET", "ORC"})
  void aFormatWithAnEndAlwaysFails(LogFiles form) throws IOException {
    Path file = form.write(LOGINS, folder);
    byte[] whole = Files.readAllBytes(file);
    for (int length = 1; length < whole.length; length++) {
      assertThat(readCut(file, whole, length))
          .as("cut at %d of %d", length, whole.length)
          .isEmpty();
    }
  }

  /** Hadoop's block begins with its length. A file that ends after that is taken to be empty. */
  @ParameterizedTest
  @EnumSource(names = {"HADOOP_SNAPPY", "HADOOP_LZ4"})
  void aCompressedBlockThatIsCutFails(LogFiles form) throws IOException {
    Path file = form.write(LOGINS, folder);
    byte[] whole = Files.readAllBytes(file);
    for (int length = Integer.BYTES + 1; length < whole.length; length++) {
      assertThat(readCut(file, whole, length)).as("cut at %d", length).isEmpty();
    }
  }

  /**
   * Such a file is whole at the end of each block, or of each record if those are not in blocks.
   */
  @ParameterizedTest
  @EnumSource(names = {"AVRO", "SEQ", "BLOCK_SEQ"})
  void aFormatOfBlocksFailsInsideOne(LogFiles form) throws IOException {
    Path file = form.write(LOGINS, folder);
    byte[] whole = Files.readAllBytes(file);
    List<Integer> rowsAtEachSuccess = new ArrayList<>();
    for (int length = 1; length < whole.length; length++) {
      readCut(file, whole, length)
          .ifPresent(
              rows -> {
                assertThat(rows).containsExactlyInAnyOrderElementsOf(untimed(rows.size()));
                rowsAtEachSuccess.add(rows.size());
              });
    }
    assertThat(rowsAtEachSuccess).isNotEmpty().doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @EnumSource(names = {"CSV", "HIVE_TEXT", "JSON_LINES"})
  void linesOfTextLoseNoMoreThanTheUnfinishedOne(LogFiles form) throws IOException {
    Path file = form.write(LOGINS, folder);
    byte[] whole = Files.readAllBytes(file);
    int read = 0;
    for (int length = 1; length < whole.length; length++) {
      int lines = (int) IntStream.range(0, length).filter(at -> whole[at] == '\n').count();
      int finished = Math.max(lines - (form == LogFiles.CSV ? 1 : 0), 0);
      Optional<List<Login>> rows = readCut(file, whole, length);
      if (rows.isPresent()) {
        read++;
        assertThat(rows.get()).hasSizeBetween(finished, finished + 1);
        List<Login> unread = new ArrayList<>(untimed(finished));
        rows.get().forEach(unread::remove);
        assertThat(unread).isEmpty();
      }
    }
    assertThat(read).isGreaterThanOrEqualTo(LOGINS.size());
  }

  private static List<Login> untimed(int count) {
    return LOGINS.stream()
        .limit(count)
        .map(login -> new Login(login.getUserId(), login.getIp(), null))
        .toList();
  }

  private Optional<List<Login>> readCut(Path file, byte[] whole, int length) throws IOException {
    return read(Files.write(file, Arrays.copyOf(whole, length)), TimeUse.NONE);
  }

  /** Returns nothing if reading fails with a message that names the file. */
  private Optional<List<Login>> read(Path file, TimeUse times) throws IOException {
    Pipeline pipeline = MemPipeline.getInstance();
    pipeline.setConfiguration(conf);
    try {
      List<Login> logins = new ArrayList<>();
      Logs.open(List.of(file.toString()), LogOptions.DEFAULT.withTimes(times), conf)
          .read(pipeline)
          .materialize()
          .forEach(logins::add);
      return Optional.of(logins);
    } catch (KindredException e) {
      assertThat(e).hasMessageContaining(file.getFileName().toString());
      return Optional.empty();
    }
  }
}
