package dev.kindred.io.clean;

import dev.kindred.address.AddressRules;
import dev.kindred.bytes.ByteTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options that hold for every row, in the form in which a task applies them.
 *
 * @param excludedUsers the ids that are left out, cleaned as the others are
 * @param successes the only outcomes that count, or none if the usual ones do
 */
public record RowRules(
    AddressRules addresses,
    boolean foldCase,
    ByteTable excludedUsers,
    boolean keepGuests,
    boolean keepFailed,
    List<String> successes,
    Time time,
    long maxBadRows) {

  /**
   * How times are read, and which are kept.
   *
   * @param required true if every login must have a time
   * @param mustParse true if a time that cannot be read makes its row malformed
   * @param since in epoch milliseconds, inclusive
   * @param until in epoch milliseconds, exclusive
   */
  public record Time(
      @Nullable String format, boolean required, boolean mustParse, long since, long until) {}
}
