package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.model.Ranking;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.ColumnOrder;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class OutputTest extends CommandTest {
  @BeforeEach
  void writeLogs() throws IOException {
    write("family.tsv", FAMILY);
    write("two.csv", "user,ip\nann,$A\nbob,$A\n");
    write("odd.csv", "user,ip\n=1+1,$A\n\"a\\b\tc;\"\"\033\",$A\n");
  }

  @Test
  void csvHoldsNoFormula() throws IOException {
    kindred("run ~/odd.csv -o ~/r.csv").succeeded();

    assertThat(read("r.csv"))
        .isEqualTo(
            "\ufeffuser_id,other_id,shared_ips,rarest_ip_users\n'=1+1,\"a\\b\tc;\"\"\033\",1,2\n\"a\\b\tc;\"\"\033\",'=1+1,1,2\n");
  }

  @Test
  void tsvAndJsonHoldIdsUnchanged() throws IOException {
    kindred("run ~/odd.csv -o ~/r.jsonl --rank jaccard").succeeded();

    assertThat(kindred("run ~/odd.csv").succeeded())
        .contains("\n=1+1\t\"a\\b\tc;\"\"\033\"\t1\t2\n");
    assertThat(read("r.jsonl"))
        .startsWith(
            "{\"user_id\":\"=1+1\",\"candidates\":1,\"matches\":[{\"user_id\":\"a\\\\b\\tc;\\\"\\u001B\",\"shared_ips\":1,\"rarest_ip_users\":2,\"score\":1.0}]}\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "run ~/odd.csv",
        "cat ~/out",
        "show ~/out =1+1",
        "show ~/out --ip " + A,
        "rings ~/out --min-shared 1"
      })
  void aTerminalNeverGetsAControlCharacter(String command) {
    kindred("run ~/odd.csv -o ~/out --evidence").succeeded();
    terminal = true;

    assertThat(kindred(command).succeeded()).contains("\\u001b").doesNotContain("\033");
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "parquet", "hive"})
  void aFolderReadsBackTheSameFromSeveralParts(String format) throws IOException {
    kindred("run ~/family.tsv -o ~/out -Dkindred.shards=5 --rank adamic-adar --format " + format)
        .succeeded();

    assertThat(kindred("cat ~/out").rows())
        .isEqualTo(kindred("run ~/family.tsv --rank adamic-adar").rows())
        .hasSize(6);
    assertThat(read("out/_hive.sql"))
        .contains("CREATE EXTERNAL TABLE `out`", "LOCATION 'file:" + folder + "/out'");
  }

  @Test
  void parquetColumnsHaveTheOnlyOrderThatHiveKnows() throws IOException {
    kindred("run ~/family.tsv -o ~/out --format parquet --rank jaccard").succeeded();

    var part = new LocalInputFile(folder.resolve("out/part-00000.parquet"));
    try (var reader = ParquetFileReader.open(part)) {
      assertThat(reader.getFileMetaData().getSchema().getColumns())
          .hasSize(6)
          .extracting(column -> column.getPrimitiveType().columnOrder())
          .containsOnly(ColumnOrder.typeDefined());
    }
  }

  @Test
  void aPartIsOrdinaryCompressedAvro() throws IOException {
    kindred("run ~/two.csv -o ~/out").succeeded();

    try (var part =
        new DataFileReader<>(
            folder.resolve("out/part-00000.avro").toFile(),
            new SpecificDatumReader<>(Ranking.class))) {
      assertThat(part.getMetaString("avro.codec")).isEqualTo("snappy");
      assertThat((Iterable<Ranking>) part).map(Ranking::getUserId).containsExactly("ann", "bob");
    }
  }

  @Test
  void anEndingKeepsItsPromise() {
    kindred("run ~/two.csv -o ~/r.parquet").succeeded();
    kindred("run ~/two.csv -o ~/r.v2").succeeded();

    assertThat(folder.resolve("r.parquet/part-00000.parquet")).exists();
    assertThat(folder.resolve("r.v2/part-00000.avro")).exists();
    kindred("run ~/two.csv -o ~/s.parquet --format hive").wasMisused("s.parquet", "hive");
    kindred("run ~/two.csv -o ~/r.XLSX").wasMisused("r.XLSX", ".csv");
    kindred("leads ~/two.csv -o ~/r.csv.gz").wasMisused("r.csv.gz");
  }

  @Test
  void aFoldersNameStaysTextInSql() throws IOException {
    String name = "a\"; DROP TABLE `t` ${x}";

    kindred("run ~/two.csv -o '~/" + name + "'").succeeded();

    assertThat(read(name + "/_hive.sql"))
        .contains("`a___drop_table__t____x_`", "/a\\042\\073 DROP TABLE `t` \\044{x}'")
        .containsOnlyOnce(";");
  }

  @Test
  void hiveTextRefusesAnIdThatItCannotHold() throws IOException {
    write("in.csv", "user,ip\nann,$A\nb\2b,$A\n");

    kindred("run ~/in.csv -o ~/out --format hive" + ON_JOBS).failed("b\\u0002b", "--format avro");
  }

  @ParameterizedTest
  @ValueSource(strings = {"out", "out.tsv", "out.csv", "out.jsonl"})
  void anEarlierResultIsReplacedOnlyOnRequestAndOnlyByAWholeOne(String output) throws IOException {
    write("broken.csv", "user,ip\na,b,c\n");
    String data = output.equals("out") ? "out/_summary.json" : output;
    kindred("run ~/family.tsv -o ~/" + output).succeeded();
    String earlier = read(data);

    kindred("run ~/two.csv -o ~/" + output).failed("--overwrite");
    kindred("run ~/broken.csv --overwrite -o ~/" + output).failed("broken.csv");
    assertThat(read(data)).isEqualTo(earlier);

    kindred("run ~/two.csv --overwrite -o ~/" + output).succeeded();
    assertThat(read(data)).isNotEqualTo(earlier);
  }

  @Test
  void overwriteSparesWhatKindredDidNotWrite() throws IOException {
    write("mine/notes.txt", "mine");
    write("mine.csv", "a,b\n");
    kindred("run ~/two.csv -o ~/out").succeeded();
    write("out/notes.txt", "mine");

    kindred("run ~/two.csv -o ~/mine --overwrite").failed("notes.txt");
    kindred("run ~/two.csv -o ~/out --overwrite").failed("notes.txt");
    kindred("run ~/two.csv -o ~/mine.csv --overwrite").failed("not written by Kindred");
    kindred("run ~/two.csv -o ~/two.csv --overwrite").failed("the input");
    kindred("run ~/two.csv -o ~ --overwrite").failed("the input");
    assertThat(read("mine/notes.txt") + read("out/notes.txt") + read("mine.csv"))
        .isEqualTo("mineminea,b\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"cat ~/out", "run ~/two.csv -o ~/out", "show ~/out ann"})
  void anyLaterCommandPutsBackAResultThatWasLeftBetweenTwoRenames(String command)
      throws IOException {
    kindred("run ~/family.tsv -o ~/out").succeeded();
    Files.move(folder.resolve("out"), folder.resolve(".out.kindred-old"));
    write(".out.kindred-new/draft/part-00000.avro", "half");

    kindred(command);

    assertThat(folder.resolve("out")).isDirectory();
    assertThat(kindred("cat ~/out").rows()).isEqualTo(FAMILY_ROWS);
  }

  @Test
  void theOnlyCopyIsNeverCleared() throws IOException {
    kindred("run ~/family.tsv -o ~/out").succeeded();
    Path aside = Files.move(folder.resolve("out"), folder.resolve(".out.kindred-old"));
    Files.createDirectory(folder.resolve("out"));

    kindred("run ~/two.csv -o ~/out --overwrite").failed(".out.kindred-old");

    assertThat(kindred("cat " + Files.move(aside, folder.resolve("saved"))).rows())
        .isEqualTo(FAMILY_ROWS);
  }

  @Test
  void aDamagedOrNewerResultIsRefused() throws IOException {
    kindred("run ~/family.tsv -o ~/out").succeeded();
    Path part = folder.resolve("out/part-00000.avro");
    byte[] whole = Files.readAllBytes(part);

    Files.write(part, Arrays.copyOf(whole, whole.length - 1));
    kindred("cat ~/out").failed("part-00000.avro is truncated");
    Files.delete(part);
    kindred("show ~/out ann").failed("part-00000.avro is missing");
    write(
        "out/_summary.json",
        read("out/_summary.json").replace("\"format_version\" : 1", "\"format_version\" : 3"));
    kindred("cat ~/out").failed("format version 3", "Upgrade");
  }

  @Test
  void aRunThatWasKilledJustAfterItsRenamesDoesNotHinderTheNext() throws IOException {
    write("family.tsv", FAMILY);
    kindred("run ~/family.tsv -o ~/out").succeeded();
    write(".out.kindred-old/_SUCCESS", "");

    kindred("run ~/family.tsv -o ~/out --overwrite").succeeded();

    assertThat(kindred("cat ~/out").rows()).isEqualTo(FAMILY_ROWS);
  }

  @Test
  void aFileInTheOutputsPathIsNamed() throws IOException {
    write("family.tsv", FAMILY);

    kindred("run ~/family.tsv -o ~/family.tsv.d/out").succeeded();
    write("notes", "");
    kindred("run ~/family.tsv -o ~/notes/out").failed("notes is a file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "visits"})
  void anOutputInTheWayIsFoundBeforeStandardInputIsRead(String command) throws IOException {
    write("out/notes", "");
    standardInput = new byte[] {'P', 'K', 3, 4}; // Reading this would fail in other words.

    kindred(command + " - -o ~/out").failed("notes", "not replaced");
  }
}
