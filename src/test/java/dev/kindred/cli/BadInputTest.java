package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kindred.io.outcome.Outcome;
import dev.kindred.testing.LogFiles;
import dev.kindred.testing.RandomLogs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad or unclear input fails with its cause and its fix, and writes nothing. */
final class BadInputTest extends CommandTest {
  private static final String CSV = "user,ip\nann,$A\n%s\nbob,$A\n";
  private static final String JSON =
      "{\"user\":\"ann\",\"ip\":\"$A\"}\n\n%s\n{\"user\":\"bob\",\"ip\":\"$A\"}\n";

  static Stream<Arguments> malformedRows() {
    return Stream.of(
        arguments(CSV, "Smith, John,$A", "more cells"),
        arguments(CSV, "x".repeat(4097) + ",$A", "over 4 KiB"),
        arguments(CSV, "\"c\ny\",$A", "--no-quotes"),
        arguments(JSON, "{\"user\":\"cy\",\"ip", "JSON is broken"),
        arguments(JSON, "{\"user\":", "JSON is broken"),
        arguments(JSON, "[1]", "JSON is broken"),
        arguments(JSON, "{\"a\":" + "[".repeat(100) + "]".repeat(100) + "}", "more than 100 deep"));
  }

  @ParameterizedTest
  @MethodSource("malformedRows")
  void aMalformedRowFailsWithItsPlaceUnlessItIsAllowed(String file, String row, String cause)
      throws IOException {
    write("in", file.formatted(row));

    kindred("run ~/in -o ~/out").failed("in, line 3", cause, "--max-bad-rows");
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(kindred("run ~/in --max-bad-rows 1").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(strings = {CSV, JSON})
  void anOversizedRowIsMalformed(String file) throws IOException {
    write("in", file.formatted("x".repeat((64 << 20) + 1)));

    kindred("run ~/in" + ON_JOBS).failed("line 3", "over 64 MiB");
    assertThat(kindred("run ~/in --max-bad-rows 1" + ON_JOBS).rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aFirstLineThatIsNoJsonDoesNotHideTheFormat() throws IOException {
    write("in", "# exported today\n" + JSON.formatted(""));

    kindred("run ~/in").failed("line 1", "JSON is broken");
    assertThat(kindred("run ~/in --max-bad-rows 1").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aLongRowIsNotOversized() throws IOException {
    write("in.tsv", "user\tips\nann\t" + "$B,".repeat(200_000) + "$A\nbob\t$A");

    assertThat(kindred("run ~/in.tsv").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void theLineAndTheLimitAreThoseOfTheWholeInputAndNotOfASplit() throws IOException {
    write("in.csv", "user,ip\n" + ("ann,$A\n".repeat(9000) + "a,b,c\n").repeat(3));
    String inSplits = " -Dkindred.split.bytes=100k" + ON_JOBS;

    kindred("run ~/in.csv" + inSplits).failed("line 9002");
    kindred("run ~/in.csv --max-bad-rows 2" + inSplits)
        .failed("3 rows are malformed", "--max-bad-rows 2");
  }

  @Test
  void anUnclosedQuoteCountsAsAllTheRowsThatItSwallows() throws IOException {
    write("in.csv", "user,ip,note\nann,$A,\"oops\nbob,$A,\ncy,$B,\n");

    kindred("run ~/in.csv --max-bad-rows 2").failed("line 2", "never closed", "--no-quotes");
    assertThat(kindred("run ~/in.csv --no-quotes").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void unclearColumnsAreListed() throws IOException {
    write("none.csv", "left,middle,right\nann,x,$A\n");
    write("two.csv", "user,remote_addr,x_forwarded_for\nann,$A,$B\n");
    write("bare.csv", "ann,web,$A\n");
    write("mixed/a.csv", "user_id,username,ip\n1,ann,$A\n");
    write("mixed/b.csv", "username,ip\nann,$A\n");

    write("none.json", "{\"who\":\"ann\",\"from\":\"$A\",\"tags\":[]}");

    kindred("run ~/none.json").failed("who, from, tags");
    kindred("run ~/none.csv").failed("left, middle, right", "--ip-column", "--user-column");
    kindred("run ~/two.csv").failed("remote_addr or x_forwarded_for", "--ip-column");
    kindred("run ~/bare.csv").failed("no header", "1 or 2", "--user-column");
    kindred("run ~/mixed").failed("user_id in", "a.csv would give ids", "--user-column");
    kindred("run ~/two.csv --ip-column remote_addr --where app=web")
        .failed("no column 'app'", "--where");
  }

  @Test
  void aMistypedFilterOnJsonDoesNotPassEverything() throws IOException {
    write(
        "in.json",
        "{\"user\":\"ann\",\"ip\":\"$A\"}\n".repeat(3000)
            + "{\"user\":\"bob\",\"ip\":\"$A\"}\n{\"user\":\"cy\",\"ip\":\"$A\",\"staff\":true}\n");

    assertThat(kindred("run ~/in.json --where staff!=true").rows()).isEqualTo(ANN_AND_BOB);
    kindred("run ~/in.json --where stuff!=true").failed("'stuff'", "--where");
  }

  @Test
  void aColumnWithNoAddressFails() throws IOException {
    write("in.csv", "user,ip\nann,paris\nbob,paris\n");

    kindred("run ~/in.csv").failed("in.csv", "'paris'", "--key-column");
  }

  @Test
  void chainsThatEndInACdnFailUntilOneSaysWhatToDo() throws IOException {
    write(
        "in.csv", "user,xff\nann,\"$A, 192.0.2.1\"\nbob,\"$A, 192.0.2.2\"\ncy,\"$B, 192.0.2.1\"\n");

    kindred("run ~/in.csv").failed("--exclude", "--forwarded-for");
    assertThat(kindred("run ~/in.csv --forwarded-for first").rows()).isEqualTo(ANN_AND_BOB);
    assertThat(
            kindred("run ~/in.csv --exclude @" + write("cdn.txt", "# ours\n192.0.2.0/24 # all\n"))
                .rows())
        .isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "BLOCK_SEQ", "AVRO", "PARQUET", "ORC"})
  void aCorruptFileFailsWhateverIsAllowed(LogFiles form) throws IOException {
    Path file = form.write(new RandomLogs(1).logins(300), folder);
    byte[] bytes = Files.readAllBytes(file);
    for (int at = bytes.length / 4; at < bytes.length / 2; at++) {
      bytes[at] ^= (byte) at;
    }
    Files.write(file, bytes);

    Outcome run = kindred("run %s --max-bad-rows 99999 --max-gap 1d".formatted(file) + ON_JOBS);

    assertThat(run.status()).isEqualTo(Kindred.FAILURE);
    assertThat(run.err()).contains(file.getFileName().toString(), "corrupt").hasLineCount(1);
  }

  @Test
  void whatIsNoLogSaysSo() throws IOException {
    write("book.xlsx", "PK\3\4\24\0\6\0");
    write("in.tsv", FAMILY);
    kindred("run ~/in.tsv -o ~/out").succeeded();

    kindred("run ~/book.xlsx").failed("book.xlsx", "as CSV");
    kindred("run ~/out").failed("is a result");
    kindred("run ~/nowhere*.csv").failed("nowhere*.csv");
  }

  /** Only a file over 1 MiB is read ahead by a second thread. */
  @ParameterizedTest
  @ValueSource(strings = {"gz", "deflate", "bzip2", "zstd"})
  void aLargeCompressedFileThatIsCutFails(String codec) throws IOException {
    var random = new Random(1);
    var bytes = new ByteArrayOutputStream();
    try (var text =
        new PrintStream(
            new CompressorStreamFactory().createCompressorOutputStream(codec, bytes),
            false,
            UTF_8)) {
      text.print("user,ip\n");
      random.longs(160_000).forEach(id -> text.print(id + "," + A + "\n"));
    }
    assertThat(bytes.size()).isGreaterThan(5 << 18);
    write("in." + codec, Arrays.copyOf(bytes.toByteArray(), bytes.size() - 1000));

    kindred("run ~/in.%s --top 1 --max-bad-rows 9".formatted(codec))
        .failed("in." + codec, "truncated");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ann,\"$B\nbob,$A\ncy,$A\"\n", "\"ann,$B\nbob,$A\ncy\",$A\n"})
  void rowsThatAStrayQuoteSwallowsAreAllMalformed(String rows) throws IOException {
    write("in.csv", "user,ip\n" + rows + "ann,$A\nbob,$A\n");

    kindred("run ~/in.csv --max-bad-rows 2").failed("line 2", "line break", "--no-quotes");
    assertThat(kindred("run ~/in.csv --max-bad-rows 3").rows()).isEqualTo(ANN_AND_BOB);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{`web`:%s,`app`:%s}", "{`web`:{`list`:%s},`app`:{`list`:%s}}"})
  void aSecondListOfLoginsIsNotPassedOver(String document) throws IOException {
    String list = "[{`user`:`ann`,`ip`:`$A`}]";
    write("in.json", document.formatted(list, list).replace('`', '"'));

    kindred("run ~/in.json").failed("both 'web' and 'app'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "_delta_log",
        "delete_delta_0000003_0000003_0000",
        "base_0000002_v0000009",
        "delta_0000001_0000002"
      })
  void aTableWithSupersededFilesIsRefused(String entry) throws IOException {
    write("t/delta_0000001_0000001_0000/000000_0", "ann,$A\n");
    write("t/delta_0000001_0000001_0001/000000_0", "cy,$B\n");
    write("t/delta_0000002_0000002_0000/000000_0", "bob,$A\n");
    assertThat(kindred("run ~/t").rows()).isEqualTo(ANN_AND_BOB);

    Files.createDirectory(folder.resolve("t").resolve(entry));
    kindred("run ~/t").failed("transactional");
  }

  @Test
  void aLinkThatLeadsNowhereIsNotPassedOver() throws IOException {
    write("logs/feb.tsv", FAMILY);
    Files.createSymbolicLink(folder.resolve("logs/.#feb.tsv"), Path.of("an-editor"));
    assertThat(kindred("run ~/logs").rows()).isEqualTo(FAMILY_ROWS);

    Files.createSymbolicLink(folder.resolve("logs/jan.tsv"), Path.of("unmounted/jan.tsv"));
    kindred("run ~/logs").failed("jan.tsv", "leads nowhere");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Broken pipe", "No space left", "\033[2J"})
  void aQuotedCellIsOnlyText(String cell) throws IOException {
    write("in.csv", "user,ip,time\nann,$A," + cell + "\n");

    kindred("run ~/in.csv --max-gap 1d" + ON_JOBS).failed("is not a time");
    assertThat(kindred("run ~/in.csv --max-gap 1d --verbose").err()).doesNotContain("\033");
  }

  @Test
  void mistakenTimeOptionsAreWrongUsage() throws IOException {
    write("in.csv", "user,ip,time\nann,$A,31/01/2020\n");

    kindred("run ~/in.csv --since ''").wasMisused("--since", "not a time");
    kindred("run ~/in.csv --max-gap 1d --time-format dd/MM/YYYY").wasMisused("yyyy");
  }
}
