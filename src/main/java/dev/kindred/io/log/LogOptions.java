package dev.kindred.io.log;

import dev.kindred.io.clean.Cleaning;
import dev.kindred.io.column.ColumnOptions;
import dev.kindred.io.format.FormatOptions;
import java.io.Serializable;

/**
 * How logs are read.
 *
 * @param maxBadRows the number of malformed rows that are left out before reading fails
 */
public record LogOptions(
    FormatOptions format, ColumnOptions columns, Cleaning cleaning, TimeUse times, long maxBadRows)
    implements Serializable {
  public static final LogOptions DEFAULT =
      new LogOptions(
          FormatOptions.DEFAULT, ColumnOptions.DEFAULT, Cleaning.DEFAULT, TimeUse.NONE, 0);

  /** Whether times are read. One that is only read if present need not parse. */
  public enum TimeUse {
    NONE,
    IF_PRESENT,
    REQUIRED
  }

  public LogOptions {
    if (maxBadRows < 0) {
      throw new IllegalArgumentException("--max-bad-rows must not be negative");
    }
  }

  public LogOptions withTimes(TimeUse use) {
    return new LogOptions(format, columns, cleaning, use, maxBadRows);
  }

  public LogOptions withColumns(ColumnOptions named) {
    return new LogOptions(format, named, cleaning, times, maxBadRows);
  }

  /** Returns the use of times that these options and the cleaning ask for together. */
  TimeUse timeUse() {
    return cleaning.limitsTime() ? TimeUse.REQUIRED : times;
  }
}
