package dev.kindred.io.row;

/**
 * A batch of rows whose cells are used where they lie in the reader's buffer, with no copying. A
 * caller can go through them a column at a time. Taking or skipping a row moves the reader on.
 */
public final class LocatedRows {
  // A cell lies between two fences, which are the positions just before it and just after it. Row r
  // has `stride` fences from fences[r * stride], and slot s lies after its fence fenceOfSlot[s].
  private final int[] fences;
  private final int stride;
  private final int[] fenceOfSlot;
  private final int quote;
  private byte[] text = {};
  private int count;
  private int taken;

  /**
   * Makes an empty batch over an array that the reader fills.
   *
   * @param fenceOfSlot -1 for a slot that no row has
   * @param quoted true if a cell that begins with a quote is in quotes, which are not part of it
   */
  public LocatedRows(int[] fences, int stride, int[] fenceOfSlot, boolean quoted) {
    this.fences = fences;
    this.stride = stride;
    this.fenceOfSlot = fenceOfSlot;
    quote = quoted ? '"' : Integer.MAX_VALUE;
  }

  /** Begins the next batch, whose fences the reader has written. */
  public void reset(byte[] buffer, int rows) {
    text = buffer;
    count = rows;
    taken = 0;
  }

  public byte[] text() {
    return text;
  }

  /** Returns the number of rows that were read or skipped. */
  public int taken() {
    return taken;
  }

  /** Returns the number of rows that are still to be read. */
  public int left() {
    return count - taken;
  }

  /** Writes where a slot's cell, which it must have, begins and ends in each of the next rows. */
  public void column(int slot, int rows, int[] from, int[] to) {
    int fence = taken * stride + fenceOfSlot[slot];
    for (int i = 0; i < rows; i++, fence += stride) {
      int quoted = quotesAt(fence);
      from[i] = fences[fence] + 1 + quoted;
      to[i] = fences[fence + 1] - quoted;
    }
  }

  /** Reads the next row. */
  public void take(Row row) {
    row.clear(text);
    for (int slot = 0; slot < fenceOfSlot.length; slot++) {
      if (fenceOfSlot[slot] >= 0) {
        int fence = taken * stride + fenceOfSlot[slot];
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
