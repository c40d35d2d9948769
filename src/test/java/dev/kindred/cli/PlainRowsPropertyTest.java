package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plain rows take a fast path, until one lacks a cell. The parser must make the same of them. */
final class PlainRowsPropertyTest extends CommandTest {
  private static final List<String> IDS =
      List.of(
          "",
          "-",
          "NULL",
          "ann",
          "Annie",
          "an nie",
          "an,nie",
          " annie",
          "annie\t",
          "an nie",
          "zoë-99",
          "\u00a0annie",
          "12345678",
          "123456789 ",
          "a-long-id-of-24-letters!",
          "x".repeat(70),
          "x".repeat(4097));
  private static final List<String> IPS =
      List.of(
          "",
          "null",
          "$A",
          " $A",
          "$A:80",
          "$A $B",
          "$A,$B",
          "$B",
          "1.1.1.1",
          "10.0.0.1",
          "127.0.0.1",
          "203.0.113.256",
          "::ffff:$A",
          "2001:db8::1",
          "2001:db8::2",
          "fe80::1",
          "3405803783");

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "--fold-case",
        "--exclude private --ipv4-prefix 24",
        "--max-gap 1h",
        "--since 2026-01-05 --keep-failed",
        "--forwarded-for first",
        "--key-column ip"
      })
  void plainRowsAreCleanedAsParsedOnesAre(String options) throws IOException {
    var random = new Random(options.length());
    var rows = new StringBuilder();
    for (int i = 0; i < 2000; i++) {
      List<String> cells =
          List.of(
              "2026-01-0" + random.nextInt(1, 10),
              IPS.get(random.nextInt(IPS.size())),
              random.nextInt(10) == 0 ? "failed" : "ok",
              IDS.get(random.nextInt(IDS.size())));
      rows.append(
          cells.stream()
              .map(cell -> cell.contains(",") || random.nextInt(4) == 0 ? '"' + cell + '"' : cell)
              .collect(Collectors.joining(",")));
      rows.append(random.nextBoolean() ? "\n" : "\r\n");
    }

    String header = "time,ip,status,user\n";
    assertThat(run(header + "2026-01-09,,,\n" + rows, options))
        .isEqualTo(run(header + "2026-01-09\n" + rows, options));
  }

  private List<String> run(String log, String options) throws IOException {
    write("in.csv", log);
    kindred(
            "run ~/in.csv -o ~/out --overwrite --frequent-ips 3 --max-bad-rows 999 -Dkindred.threads=1 "
                + options)
        .succeeded();
    assertThat(summary("out").get("matches").asInt()).isPositive();
    return List.of(kindred("cat ~/out").succeeded(), read("out/_summary.json"));
  }
}
