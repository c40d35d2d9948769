package dev.kindred.io.time;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.bytes.Slice;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class TimesTest {
  private static final long FILE_DATE = Instant.parse("2026-03-10T08:00:00Z").toEpochMilli();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2026-01-31                           | 2026-01-31T00:00:00Z
          2026/01/31 9:05                      | 2026-01-31T09:05:00Z
          2026-01-31 12:00:00.123456789        | 2026-01-31T12:00:00.123Z
          2026-01-31 12:00:00 UTC              | 2026-01-31T12:00:00Z
          2026-01-31 12:00:00+01               | 2026-01-31T11:00:00Z
          2026-01-31 12:00:00 -0530            | 2026-01-31T17:30:00Z
          2026-01-31T12:00+01:00[Europe/Paris] | 2026-01-31T11:00:00Z
          20260131                             | 2026-01-31T00:00:00Z
          20260131T120000Z                     | 2026-01-31T12:00:00Z
          202601311200                         | 2026-01-31T12:00:00Z
          20260131120001                       | 2026-01-31T12:00:01Z
          20260131120001234                    | 2026-01-31T12:00:01.234Z
          1769860800                           | 2026-01-31T12:00:00Z
          1769860800.5                         | 2026-01-31T12:00:00.500Z
          1769860800123                        | 2026-01-31T12:00:00.123Z
          1769860800123456                     | 2026-01-31T12:00:00.123Z
          31/Jan/2026:13:00:00 +0100           | 2026-01-31T12:00:00Z
          Mar  9 23:00:00                      | 2026-03-09T23:00:00Z
          Mar 10 23:00:00                      | 2026-03-10T23:00:00Z
          Mar 11 00:00:01                      | 2025-03-11T00:00:01Z
          Feb 29 00:00:00                      | 2024-02-29T00:00:00Z
          """)
  void readsTheUsualForms(String text, Instant expected) {
    assertThat(parse(null, text)).isEqualTo(expected.toEpochMilli());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "01/02/2026",
        "2026-02-30",
        "2026-13-01",
        "2026-01-31 24:00",
        "2026-01-31T12",
        "2026-01-31 12:00 CET",
        "46053.5",
        "soon",
        "@x",
        "@"
      })
  void guessesNothing(String text) {
    assertThat(parse(null, text)).isEqualTo(Times.UNREADABLE);
  }

  @Test
  void takesAGivenPatternAndNoOther() {
    assertThat(parse("dd/MM/yyyy h:mm a", "01/02/2026 1:30 pm"))
        .isEqualTo(Instant.parse("2026-02-01T13:30:00Z").toEpochMilli());
    assertThat(parse("dd/MM/yyyy", "31/02/2026")).isEqualTo(Times.UNREADABLE);
    assertThat(parse("dd/MM/yyyy", "2026-02-01")).isEqualTo(Times.UNREADABLE);
    assertThat(parse("dd/MM/yyyy hh:mm", "01/02/2026 01:30")).isEqualTo(Times.UNREADABLE);
  }

  @Test
  void theQuickReadingOfIsoAgreesWithJavaTime() {
    var random = new Random(1);
    var iso = new IsoTimes();
    for (int i = 0; i < 20_000; i++) {
      long millis =
          random.nextLong(-3_000_000_000_000L, 9_000_000_000_000L)
              / 1000
              * (i % 2 == 0 ? 1000 : 999);
      var zone = ZoneOffset.ofTotalSeconds(900 * random.nextInt(-48, 57));
      String text = Instant.ofEpochMilli(millis).atOffset(zone).toString();
      assertThat(iso.parse(Slice.of(text))).as(text).isEqualTo(millis);
    }
  }

  private static long parse(String pattern, String text) {
    return new Times(pattern, FILE_DATE).parse(Slice.of(text));
  }
}
