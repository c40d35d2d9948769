package dev.kindred.io.log;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Slice;
import dev.kindred.io.clean.RowRules;
import dev.kindred.io.format.FormatOptions;
import dev.kindred.model.IdText;
import java.io.Serializable;
import java.util.List;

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
    if (cleaning.addresses().isOpaque() && columns.keys().isEmpty()) {
      columns = columns.withKeys(List.of(), columns.ips());
    }
  }

  public LogOptions withTimes(TimeUse use) {
    return new LogOptions(format, columns, cleaning, use, maxBadRows);
  }

  public LogOptions withColumns(ColumnOptions named) {
    return new LogOptions(format, named, cleaning, times, maxBadRows);
  }

  /** Returns the rules for rows. A time must parse if it is needed, or the user describes it. */
  RowRules rowRules() {
    var excluded = new ByteTable();
    cleaning
        .excludedUsers()
        .forEach(id -> excluded.add(Slice.of(IdText.clean(id, cleaning.foldCase()))));
    boolean required = timeUse() == TimeUse.REQUIRED;
    var time =
        new RowRules.Time(
            columns.timeFormat(),
            required,
            required || columns.time() != null || columns.timeFormat() != null,
            cleaning.since() == null ? Long.MIN_VALUE : cleaning.since().toEpochMilli(),
            cleaning.until() == null ? Long.MAX_VALUE : cleaning.until().toEpochMilli());
    return new RowRules(
        cleaning.addresses(),
        cleaning.foldCase(),
        excluded,
        cleaning.keepGuests(),
        cleaning.keepFailed(),
        cleaning.successes(),
        time,
        maxBadRows);
  }

  /** Returns the use of times that these options and the cleaning ask for together. */
  TimeUse timeUse() {
    return cleaning.limitsTime() ? TimeUse.REQUIRED : times;
  }
}
