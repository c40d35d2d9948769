package dev.kindred.io.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.testing.LogFiles;
import dev.kindred.testing.RandomLogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** However a file is split, each row is read once, and whole. */
final class SplitPropertyTest {
  private static final List<String> PIECES =
      List.of("a", "é", ",", "\"", "\n", "\r\n", " ", "u,192.0.2.9,x\n");

  @TempDir Path folder;

  /** Plain lines lie among the others, so the fast path and the parser take turns. */
  @RepeatedTest(40)
  void quotedLineBreaksSurviveEverySplitSize(RepetitionInfo seed) throws IOException {
    var random = new Random(seed.getCurrentRepetition());
    String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
    var text =
        new StringBuilder(random.nextBoolean() ? "\ufeffA title\n\n" : "")
            .append("user,ip,note")
            .append(lineEnd);
    List<List<String>> rows = new ArrayList<>();
    int plainRows = random.nextInt(30);
    for (int i = 0; i < 40; i++) {
      String note =
          random
              .ints(i < plainRows ? 0 : random.nextInt(6), 0, PIECES.size())
              .mapToObj(PIECES::get)
              .collect(Collectors.joining());
      rows.add(List.of("u" + i, "192.0.2.1", note));
      boolean plain = note.matches("([aé ][aé \"]*)?") && (i < plainRows || random.nextBoolean());
      text.append(
              "u%d,192.0.2.1,%s"
                  .formatted(i, plain ? note : '"' + note.replace("\"", "\"\"") + '"'))
          .append(lineEnd);
    }
    Path file =
        Files.writeString(
            folder.resolve("in.csv"),
            random.nextBoolean() ? text : text.substring(0, text.length() - lineEnd.length()),
            UTF_8);

    for (int splitBytes : List.of(1, 2, 7, 50, 333, 100_000)) {
      assertThat(Splits.read(file, splitBytes, List.of("user", "ip", "note")))
          .as("splits of %d", splitBytes)
          .isEqualTo(rows);
    }
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.MATCH_NONE,
      names = "JSON_ARRAY|GZIP|BZIP2|ZSTD|.*SNAPPY|.*LZ4")
  void everySplittableFormatGivesEachRowOnce(LogFiles form) throws IOException {
    var logins = new RandomLogs(1).logins(700);
    Path file = form.write(logins, folder);
    List<List<String>> rows =
        logins.stream().map(login -> List.of(login.getUserId(), login.getIp())).toList();

    for (int splitBytes : List.of(997, 20_000, 10_000_000)) {
      assertThat(
              Splits.read(
                  file,
                  splitBytes,
                  form.hasHeader() ? List.of("user_id", "ip") : List.of("1", "2")))
          .isEqualTo(rows);
    }
  }
}
