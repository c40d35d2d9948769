package dev.kindred.io.format;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import dev.kindred.io.format.json.Json;
import dev.kindred.io.row.ColumnTree;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * On damaged text, every way of reading and every split gives the same rows and the same faults.
 */
final class DamagedTextPropertyTest {
  private static final int WHOLE = Integer.MAX_VALUE;
  private static final List<String> COLUMNS = List.of("user", "ip", "note");
  private static final List<String> CSV_DAMAGE =
      List.of(
          "",
          "\"",
          "\"\"",
          ",\"",
          "\",",
          "\"\n",
          "\n",
          "\r",
          "\r\n",
          ",",
          " ",
          "\\",
          "\\\"",
          "é",
          "\nuser,ip,note\n",
          "\nip,user,note\n",
          "\n,,\n");
  private static final List<String> NOTES =
      List.of("", "plain", "\"a,b\"", "\"say \"\"hi\"\"\"", "\"two\nlines\"", "5\" disk", "\"\"");
  private static final List<String> JSON_DAMAGE =
      List.of(
          "", "\"", "\\", "\\n", "\\u00e9", "\\u00", "{", "}", "[", "]", ",", ":", " ", "\t", "0",
          "-", ".", "e5", "null", "é", "\n");
  private static final List<String> RECORDS =
      List.of(
          "{'user':'u%d','ip':'192.0.2.1','note':null}",
          "{'user':%d,'ip':['192.0.2.1','','192.0.2.2',null],'x':{'user':'no','y':[]}}",
          "{'note': -%d.5, 'user': true, 'x': [{'a':'\\'q\\''},{'a':0}], 'ip': '192.0.2.3'}",
          "{'ip':'192.0.2.1','user':'u%d','ip':'192.0.2.2'}");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(chars = {'"', '\\'})
  void delimitedText(char escape) throws IOException {
    var options = new FormatOptions("UTF-8", ',', true, escape, null);
    // The fast path takes only an ASCII delimiter, so the same text with another one is all parsed.
    var parsedOnly = new FormatOptions("UTF-8", '¦', true, escape, null);
    Format format = Splits.survey(write("user,ip,note\n"), options);
    Format parsed = Splits.survey(write("user¦ip¦note\n"), parsedOnly);
    var random = new Random(1);
    int faulty = 0;
    for (int i = 0; i < 200; i++) {
      String rows = lines(random, n -> "u%d,192.0.2.1,%s".formatted(n, pick(NOTES, random)), "\n");
      String text = "user,ip,note\n" + Splits.damaged(rows, CSV_DAMAGE, random);
      Path file = write(text);
      List<List<String>> whole = Splits.read(file, format, WHOLE, COLUMNS);
      for (int splitBytes : List.of(5, 64, 300)) {
        assertThat(Splits.read(file, format, splitBytes, COLUMNS)).as(text).isEqualTo(whole);
      }
      if (whole.stream().noneMatch(row -> row.get(0).startsWith("line "))) {
        List<List<String>> all = Splits.read(write(text.replace(',', '¦')), parsed, WHOLE, COLUMNS);
        assertThat(all.toString().replace('¦', ',')).as(text).isEqualTo(whole.toString());
      } else {
        faulty++;
      }
    }
    assertThat(faulty).isBetween(40, 170);
  }

  @Test
  void soundDelimitedTextIsReadAsFastCsvReadsIt() throws IOException {
    var random = new Random(2);
    for (int i = 0; i < 50; i++) {
      String text =
          "user,ip,note\r\n"
              + lines(
                  random,
                  n -> "%s,192.0.2.1,%s".formatted(pick(NOTES, random), pick(NOTES, random)),
                  pick(List.of("\n", "\r\n", "\r", "\n\n"), random));
      List<List<String>> expected =
          CsvReader.builder().ofCsvRecord(text).stream().skip(1).map(CsvRecord::getFields).toList();

      assertThat(Splits.read(write(text), 100, COLUMNS)).as(text).isEqualTo(expected);
    }
  }

  @Test
  void jsonLinesAreReadAsJacksonAloneReadsThem() throws IOException {
    Format format = Splits.survey(write(record(0, new Random(0))), FormatOptions.DEFAULT);
    var random = new Random(3);
    for (int i = 0; i < 300; i++) {
      String text =
          Splits.damaged(lines(random, n -> record(n, random), "\n"), JSON_DAMAGE, random);
      List<List<String>> expected = new ArrayList<>();
      List<String> lines = text.lines().toList();
      for (int line = 0; line < lines.size(); line++) {
        var row = new Row(COLUMNS.size());
        Json.readWhole(lines.get(line), ColumnTree.of(COLUMNS), row);
        if (!lines.get(line).isBlank()) {
          expected.add(
              row.fault() == null
                  ? Splits.cells(row, COLUMNS.size())
                  : List.of("line " + (line + 1), row.fault(), "rows: 1"));
        }
      }
      Path file = write(text);

      assertThat(Splits.read(file, format, WHOLE, COLUMNS)).as(text).isEqualTo(expected);
      assertThat(Splits.read(file, format, 500, COLUMNS)).as(text).isEqualTo(expected);
    }
  }

  /** Spaces before a record's last brace change no meaning, and so many keep the fast path away. */
  @Test
  void aJsonArrayIsReadAsJacksonAloneReadsIt() throws IOException {
    Format format =
        Splits.survey(write("[" + record(0, new Random(0)) + "]"), FormatOptions.DEFAULT);
    var random = new Random(4);
    for (int i = 0; i < 300; i++) {
      String records = lines(random, n -> record(n, random).replaceFirst(",", ",\n"), ",\n");
      String text =
          "[" + (i % 4 == 0 ? records : Splits.damaged(records, JSON_DAMAGE, random)) + "]";
      String padded = text.replaceAll("}(?=,\n|]$)", " ".repeat(2000) + "}");

      assertThat(Splits.read(write(text), format, WHOLE, COLUMNS).toString())
          .as(text)
          .isEqualTo(Splits.read(write(padded), format, WHOLE, COLUMNS).toString());
    }
  }

  @Test
  void theFastPathsGoOnAfterAnOddLine() throws IOException {
    for (String line : List.of("u1,192.0.2.1,x\n", record(1, new Random(0)) + "\n")) {
      String first = line.startsWith("{") ? line : "user,ip,note\n";
      Path file = write(first + "\n" + line.replace("1", "\"\"1") + line.repeat(100));
      try (RowReader reader =
          Splits.survey(file, FormatOptions.DEFAULT).open(Splits.whole(file), COLUMNS)) {
        var row = new Row(COLUMNS.size(), 1);
        for (int i = 0; i < 10; i++) {
          reader.next(row);
        }

        assertThat(reader.ahead().left()).isGreaterThan(80);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {-100, 100})
  void aQuoteMayHoldFourMebibytesOfLinesInEverySplit(int beyond) throws IOException {
    String note = ("x".repeat(99) + "\n").repeat(((4 << 20) + beyond) / 100 + (beyond > 0 ? 1 : 0));
    Path file = write("user,ip,note\nann,192.0.2.1,\"" + note + "\"\nbob,192.0.2.1,\n");

    for (int splitBytes : List.of(WHOLE, 1 << 20, (4 << 20) - 200, (4 << 20) + 50)) {
      assertThat(Splits.read(file, splitBytes, List.of("user")).toString())
          .startsWith(beyond < 0 ? "[[ann], [bob]]" : "[[at line 2, a quote is never closed");
    }
  }

  private static String record(int number, Random random) {
    return pick(RECORDS, random).formatted(number).replace('\'', '"');
  }

  private static String lines(Random random, IntFunction<String> line, String between) {
    return IntStream.range(0, 20 + random.nextInt(20))
        .mapToObj(line)
        .collect(Collectors.joining(between));
  }

  private static String pick(List<String> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private Path write(String text) throws IOException {
    return Files.writeString(folder.resolve("in"), text);
  }
}
