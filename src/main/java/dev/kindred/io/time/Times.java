package dev.kindred.io.time;

import static java.time.temporal.ChronoField.HOUR_OF_DAY;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.io.row.Row;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads times as epoch milliseconds: ISO 8601, SQL style, epoch numbers, syslog's and the access
 * log's form, or else one given pattern. A time with no zone is in UTC.
 */
public final class Times {
  /** What text that is no time reads as. */
  public static final long UNREADABLE = Long.MIN_VALUE;

  private static final Duration FURTHEST_ZONE_AHEAD = Duration.ofHours(14);

  private final @Nullable DateTimeFormatter given;
  private final long latestWithoutYear;
  private final IsoTimes iso = new IsoTimes();

  // Logs come in order, so most times that take the slow path are the same as the one before.
  private final Bytes lastText = new Bytes();
  private final Slice view = new Slice();
  private long lastTime = UNREADABLE;

  /**
   * A time with no year takes the latest that does not put it after the day of {@code fileDate}.
   */
  public Times(@Nullable String pattern, long fileDate) {
    given = pattern == null ? null : formatter(pattern);
    Instant date = Instant.ofEpochMilli(fileDate);
    Instant endOfDay = date.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(1)).minusMillis(1);
    latestWithoutYear =
        Math.max(endOfDay.toEpochMilli(), date.plus(FURTHEST_ZONE_AHEAD).toEpochMilli());
  }

  /** Reads the value of an option: a time, or a span before now such as {@code 90d}. */
  public static Instant parseOption(String text) {
    if (text.matches("\\d{1,9}[smhd]")) {
      Duration span = Duration.parse((text.endsWith("d") ? "P" : "PT") + text);
      return Instant.now().truncatedTo(ChronoUnit.SECONDS).minus(span);
    }
    Slice trimmed = Slice.of(text).trim();
    long time =
        trimmed.length() < "20260131".length()
            ? UNREADABLE
            : new Times(null, System.currentTimeMillis()).parse(trimmed);
    if (time == UNREADABLE) {
      throw new IllegalArgumentException(
          "'%s' is not a time, such as 2026-01-31, 2026-01-31T12:00:00Z or 90d".formatted(text));
    }
    return Instant.ofEpochMilli(time);
  }

  public static DateTimeFormatter formatter(String pattern) {
    String letters = pattern.replaceAll("'[^']*'", "");
    if (letters.contains("Y") && !letters.contains("w")) {
      throw new IllegalArgumentException(
          "--time-format: Y is the year of a week. Write the year as yyyy");
    }
    try {
      return new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern(pattern)
          .parseDefaulting(ChronoField.ERA, 1)
          .toFormatter(Locale.ENGLISH)
          .withResolverStyle(ResolverStyle.STRICT);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          "--time-format takes a Java pattern, such as 'dd/MM/yyyy HH:mm': " + e.getMessage(), e);
    }
  }

  /** Reads trimmed text that is not empty. */
  public long parse(Slice text) {
    if (text.at(0) == Row.TIMESTAMP_SIGN) {
      return EpochTimes.millis(text);
    }
    long time = given == null ? iso.parse(text) : UNREADABLE;
    if (time == UNREADABLE && !lastText.view(0, view).sameAs(text)) {
      lastText.clear().put(text);
      lastTime = given == null ? parseUsual(text) : parseWith(given, text.toString());
    }
    return time == UNREADABLE ? lastTime : time;
  }

  private long parseUsual(Slice text) {
    long time = EpochTimes.parse(text);
    for (int i = 0; time == UNREADABLE && i < Usual.FORMS.size(); i++) {
      time = parseWith(Usual.FORMS.get(i), text.toString());
    }
    return time;
  }

  private long parseWith(DateTimeFormatter form, String text) {
    var position = new ParsePosition(0);
    if (form.parseUnresolved(text, position) == null || position.getIndex() < text.length()) {
      return UNREADABLE; // Much quicker than the exception would be.
    }
    try {
      TemporalAccessor fields = form.parse(text);
      if (fields.isSupported(ChronoField.HOUR_OF_AMPM) && !fields.isSupported(HOUR_OF_DAY)) {
        return UNREADABLE; // The pattern has hh and no a.
      }
      LocalTime time =
          Objects.requireNonNullElse(fields.query(TemporalQueries.localTime()), LocalTime.MIN);
      ZoneId zone =
          Objects.requireNonNullElse(fields.query(TemporalQueries.zone()), ZoneOffset.UTC);
      ZoneId fixed = Objects.requireNonNullElse(fields.query(TemporalQueries.offset()), zone);
      return fields.isSupported(ChronoField.YEAR)
          ? LocalDate.from(fields).atTime(time).atZone(fixed).toInstant().toEpochMilli()
          : latest(MonthDay.from(fields), time, fixed);
    } catch (DateTimeException | ArithmeticException e) {
      return UNREADABLE;
    }
  }

  private long latest(MonthDay day, LocalTime time, ZoneId zone) {
    int year = Instant.ofEpochMilli(latestWithoutYear).atZone(ZoneOffset.UTC).getYear();
    while (true) {
      long millis = day.atYear(year).atTime(time).atZone(zone).toInstant().toEpochMilli();
      if (day.isValidYear(year--) && millis <= latestWithoutYear) {
        return millis;
      }
    }
  }

  /** Built on first use, which most runs never come to. */
  private static final class Usual {
    static final List<DateTimeFormatter> FORMS =
        List.of(
            formatter("MMM ppd HH:mm:ss"),
            formatter("dd/MMM/uuuu:HH:mm:ss Z"),
            formatter("MMM d HH:mm:ss"),
            formatter("uuuuMMdd['T'HHmmss[X]]"),
            formatter("MMM ppd HH:mm:ss uuuu"),
            formatter("MMM d HH:mm:ss uuuu"),
            formatter("uuuu-MM-dd HH:mm:ss z"),
            formatter("uuuuMMddHHmm"),
            formatter("uuuuMMddHHmmss[X]"),
            formatter("uuuuMMddHHmmssSSS"),
            DateTimeFormatter.ISO_ZONED_DATE_TIME,
            DateTimeFormatter.RFC_1123_DATE_TIME);
  }
}
