package dev.kindred.io.row;

import java.util.Arrays;

/**
 * Some rows of delimited text that need no parsing, and where each of their cells lies. They belong
 * to their reader: taking or skipping one moves it on, and its {@code position} too.
 */
public final class LocatedRows {
  private static final int NO_CELL = -1;
  private static final int NO_BYTE = 256;

  // Row r has `stride` fences from fences[r * stride]: the position before its first cell, then the
  // end of each cell. So fences[count * stride] is the last line feed. No byte makes more than two
  // fences. The rows before `taken` have been read or skipped.
  final byte[] text;
  public final int[] fences;
  public final int stride;
  public int taken;
  public int count;
  private final int[] cellOfSlot;
  private final int quote;

  public LocatedRows(byte[] text, int[] slotOfCell, boolean quotes) {
    this.text = text;
    quote = quotes ? '"' : NO_BYTE;
    stride = slotOfCell.length + 1;
    fences = new int[2 * text.length];
    cellOfSlot = new int[Arrays.stream(slotOfCell).max().orElse(-1) + 1];
    Arrays.fill(cellOfSlot, NO_CELL);
    for (int cell = 0; cell < slotOfCell.length; cell++) {
      if (slotOfCell[cell] >= 0) {
        cellOfSlot[slotOfCell[cell]] = cell;
      }
    }
  }

  public byte[] text() {
    return text;
  }

  /** Returns the number of rows that are still to be read. */
  public int left() {
    return count - taken;
  }

  /** Writes where a slot's cell, which it must have, begins and ends in each of the next rows. */
  public void column(int slot, int rows, int[] from, int[] to) {
    int fence = taken * stride + cellOfSlot[slot];
    for (int i = 0; i < rows; i++, fence += stride) {
      int quoted = quotesAt(fence);
      from[i] = fences[fence] + 1 + quoted;
      to[i] = fences[fence + 1] - quoted;
    }
  }

  /** Reads the next row. */
  public void take(Row row) {
    row.clear(text);
    for (int slot = 0; slot < cellOfSlot.length; slot++) {
      if (cellOfSlot[slot] != NO_CELL) {
        int fence = taken * stride + cellOfSlot[slot];
        int quoted = quotesAt(fence);
        row.set(slot, fences[fence] + 1 + quoted, fences[fence + 1] - quoted);
      }
    }
    taken++;
  }

  /** Passes over the next row. */
  public void skip() {
    taken++;
  }

  /** Returns 1 if the cell after this fence is in quotes, and else 0. */
  private int quotesAt(int fence) {
    return text[fences[fence] + 1] == quote ? 1 : 0;
  }
}
