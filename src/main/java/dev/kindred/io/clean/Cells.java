package dev.kindred.io.clean;

import dev.kindred.address.Placeholders;
import dev.kindred.bytes.Slice;
import dev.kindred.io.row.Row;
import java.util.List;
import java.util.Map;

/** Finds one role's value in a row: the first of its columns that is not missing, trimmed. */
public final class Cells {

  private final int[] slots;
  private final Slice constant;
  private final boolean nullIsSpelled;
  private final Slice value = new Slice();

  /** A column is either among the row's {@code slots}, or a partition column of the file. */
  Cells(
      List<String> columns,
      List<String> slotNames,
      Map<String, String> partitions,
      boolean nullIsSpelled) {
    this.nullIsSpelled = nullIsSpelled;
    slots = columns.stream().mapToInt(slotNames::indexOf).filter(slot -> slot >= 0).toArray();
    constant = Slice.of(columns.isEmpty() ? "" : partitions.getOrDefault(columns.get(0), ""));
  }

  /** Returns the one slot that the value comes from, or -1 if it is not so simple. */
  int onlySlot() {
    return slots.length == 1 ? slots[0] : -1;
  }

  /** Returns the value, which is empty if it is missing. */
  Slice in(Row row) {
    for (int slot : slots) {
      if (!row.get(slot, value).trim().isEmpty()
          && !(nullIsSpelled && Placeholders.spellsOutNull(value))) {
        return value;
      }
    }
    return constant;
  }
}
