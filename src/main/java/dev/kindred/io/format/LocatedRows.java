package dev.kindred.io.format;

import java.util.Comparator;
import java.util.stream.IntStream;

/** Some rows of delimited text that need no parsing, and where each of their cells lies. */
public final class LocatedRows {
  // Row r has `stride` fences from fences[r * stride]: the position before its first cell, then the
  // end of each cell. The rows before `taken` have been read or skipped.
  final byte[] text;
  final int[] fences;
  final int stride;
  int taken;
  int count;
  private final int[] cellOfSlot;

  LocatedRows(byte[] text, int[] slotOfCell) {
    this.text = text;
    stride = slotOfCell.length + 1;
    cellOfSlot =
        IntStream.range(0, slotOfCell.length)
            .filter(cell -> slotOfCell[cell] >= 0)
            .boxed()
            .sorted(Comparator.comparingInt(cell -> slotOfCell[cell]))
            .mapToInt(cell -> cell)
            .toArray();
    fences = new int[2 * text.length];
  }

  public byte[] text() {
    return text;
  }

  /** Returns the number of rows that are still to be read. */
  public int left() {
    return count - taken;
  }

  /** Writes where one slot's cell begins and ends in each of the next rows. */
  public void column(int slot, int rows, int[] from, int[] to) {
    int fence = taken * stride + cellOfSlot[slot];
    for (int i = 0; i < rows; i++, fence += stride) {
      from[i] = fences[fence] + 1;
      to[i] = fences[fence + 1];
    }
  }

  /** Reads the next row. */
  public void take(Row row) {
    row.clear(text);
    for (int slot = 0; slot < cellOfSlot.length; slot++) {
      int fence = taken * stride + cellOfSlot[slot];
      row.set(slot, fences[fence] + 1, fences[fence + 1]);
    }
    taken++;
  }

  /** Passes over the next row. */
  public void skip() {
    taken++;
  }
}
