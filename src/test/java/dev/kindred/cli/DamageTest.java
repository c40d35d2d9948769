package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.testing.LogFiles;
import dev.kindred.testing.RandomLogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A stored folder that was changed gives an error that names the file, and never a wrong answer.
 */
final class DamageTest extends CommandTest {
  @BeforeEach
  void writeLog() throws IOException {
    write("family.tsv", FAMILY);
  }

  @ParameterizedTest
  @CsvSource({
    "avro, part-00000.avro, cat ~/out",
    "parquet, part-00000.parquet, cat ~/out",
    "hive, part-00000, cat ~/out",
    "hive, part-00000, rings ~/out",
    "avro, part-00000.avro, rings ~/out" + ON_JOBS,
    "avro, _evidence/by-user/part-00000.avro, why ~/out ann bob",
    "avro, _evidence/users/part-00000.avro, why ~/out ann bob",
    "avro, _evidence/by-ip/part-00000.avro, show ~/out --ip " + A,
    "avro, _checksums/part-00000.avro.crc32c, show ~/out ann"
  })
  void aFlippedBitIsFoundInAnyFile(String format, String file, String command) throws IOException {
    kindred("run ~/family.tsv -o ~/out --evidence -Dkindred.shards=1 --format " + format)
        .succeeded();

    flip("out/" + file, 0.9);

    kindred(command).failed(file, "damaged");
  }

  @Test
  void aLookUpChecksItsIndexAndOnlyTheBlocksThatItReads() throws IOException {
    Path log = LogFiles.CSV.write(new RandomLogs(7).logins(700), folder);
    kindred("run %s -o ~/out --format hive -Dkindred.shards=1".formatted(log)).succeeded();
    List<String> lines = read("out/part-00000").lines().toList();
    String showLast = "show ~/out --json " + lines.get(lines.size() - 1).split("\1", -1)[0];

    flip("out/part-00000", 0.5);
    assertThat(kindred(showLast).succeeded()).isNotEmpty();
    assertThat(kindred("cat ~/out").err()).contains("part-00000 is damaged");

    flip("out/_index/part-00000.index", 0.5);
    kindred(showLast).failed("part-00000.index is damaged");
    Files.delete(folder.resolve("out/_index/part-00000.index"));
    kindred(showLast).failed("part-00000.index is missing");
  }

  @Test
  void lostChecksumsAreNoWayPastThem() throws IOException {
    kindred("run ~/family.tsv -o ~/out -Dkindred.shards=1").succeeded();

    Files.delete(folder.resolve("out/_checksums/part-00000.avro.crc32c"));

    kindred("cat ~/out").failed("part-00000.avro.crc32c is missing");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ON_JOBS})
  void aFlippedBitIsFoundInABucket(String runner) throws IOException {
    kindred("visits ~/family.tsv -o ~/t --buckets 1").succeeded();

    flip("t/000000_0", 0.9);

    kindred("run ~/t" + runner).failed("000000_0", "damaged");
  }

  @ParameterizedTest
  @CsvSource({"visits, run", "run, run", "run, cat", "leads, leads"})
  void aFolderWithACutOrMissingSummaryIsNeverReadAsLogs(String maker, String reader)
      throws IOException {
    kindred(maker + " ~/family.tsv -o ~/t").succeeded();
    Path summary = folder.resolve("t/_summary.json");

    Files.write(summary, Arrays.copyOf(Files.readAllBytes(summary), 200));
    kindred(reader + " ~/t").failed("_summary.json is missing or damaged");
    Files.delete(summary);
    kindred(reader + " ~/t").failed("_summary.json is missing or damaged");
  }

  private void flip(String file, double where) throws IOException {
    byte[] bytes = Files.readAllBytes(folder.resolve(file));
    bytes[(int) (bytes.length * where)] ^= 1;
    write(file, bytes);
  }
}
