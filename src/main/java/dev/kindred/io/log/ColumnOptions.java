package dev.kindred.io.log;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the user names. What is null is found by its usual names.
 *
 * @param ip the IP's column, or the key's if the address rules are for opaque keys
 * @param timeFormat a {@link java.time.format.DateTimeFormatter} pattern
 */
public record ColumnOptions(
    @Nullable String user, @Nullable String ip, @Nullable String time, @Nullable String timeFormat)
    implements Serializable {
  public static final ColumnOptions DEFAULT = new ColumnOptions(null, null, null, null);

  public ColumnOptions {
    if (timeFormat != null) {
      Times.formatter(timeFormat);
    }
  }
}
