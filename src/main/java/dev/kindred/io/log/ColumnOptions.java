package dev.kindred.io.log;

import dev.kindred.io.time.Times;
import dev.kindred.model.Kinds;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns that the user names. A column that is not named is found by its usual names.
 *
 * @param ips the columns of IPs, which together are one kind of key
 * @param keys the other columns that link users, each a kind of its own. If there are some, and no
 *     {@code ips}, IPs are not used
 * @param allKeys whether, if no IP or key column is named, every usual one is used
 * @param timeFormat a {@link java.time.format.DateTimeFormatter} pattern
 */
public record ColumnOptions(
    @Nullable String user,
    List<String> ips,
    List<String> keys,
    boolean allKeys,
    @Nullable String time,
    @Nullable String timeFormat)
    implements Serializable {
  public static final ColumnOptions DEFAULT =
      new ColumnOptions(null, List.of(), List.of(), false, null, null);

  /** Names at most one IP column. Under {@code AddressRules.opaqueKeys()} it is the key's. */
  public ColumnOptions(
      @Nullable String user,
      @Nullable String ip,
      @Nullable String time,
      @Nullable String timeFormat) {
    this(user, ip == null ? List.of() : List.of(ip), List.of(), false, time, timeFormat);
  }

  public ColumnOptions {
    ips = List.copyOf(ips);
    keys = List.copyOf(keys);
    if (ips.size() + keys.size() > 1 && keys.contains(Kinds.IP)) {
      throw new IllegalArgumentException(
          "beside other keys, ip is the kind of all addresses. Give it with --ip-column");
    }
    if (timeFormat != null) {
      Times.formatter(timeFormat);
    }
  }

  /** Returns these options with other IP and key columns. */
  public ColumnOptions withKeys(List<String> ipColumns, List<String> keyColumns) {
    return new ColumnOptions(user, ipColumns, keyColumns, allKeys, time, timeFormat);
  }

  boolean namesKeys() {
    return !ips.isEmpty() || !keys.isEmpty();
  }
}
