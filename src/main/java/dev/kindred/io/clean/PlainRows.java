package dev.kindred.io.clean;

import dev.kindred.address.IpCell;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.io.row.LocatedRows;
import java.util.Arrays;

/**
 * The fast path of cleaning. It finds the <i>plain</i> rows of a batch: those whose id needs no
 * cleaning, and whose key cells are each empty or one key that is kept. Nearly all rows are plain,
 * and checking a column at a time is much quicker than a row at a time.
 */
final class PlainRows {
  private static final int BATCH = 256;

  private final int userSlot;
  private final int[] keySlots;
  private final IpCell[] keyCells;

  // Row r of the batch has its id at text[from[r]..to[r]). With i = column * rows + r, its key in a
  // column is keys[keyBounds[i]..keyBounds[i + 1]), which is empty if there is none.
  private byte[] text = {};
  private int rows;
  private final int[] from = new int[BATCH];
  private final int[] to = new int[BATCH];
  private final Bytes keys = new Bytes();
  private final int[] keyBounds;

  /** Each row's number of keys. It is negative if one of its cells needs the slow path. */
  private final int[] keyCounts = new int[BATCH];

  PlainRows(int userSlot, int[] keySlots, IpCell[] keyCells) {
    this.userSlot = userSlot;
    this.keySlots = keySlots;
    this.keyCells = keyCells;
    keyBounds = new int[keySlots.length * BATCH + 1];
  }

  int columns() {
    return keySlots.length;
  }

  /** Checks a batch of the next rows, and returns its size. */
  int screen(LocatedRows located) {
    rows = Math.min(located.left(), BATCH);
    text = located.text();
    keys.clear();
    Arrays.fill(keyCounts, 0);
    for (int column = 0; column < keySlots.length; column++) {
      located.column(keySlots[column], rows, from, to);
      screenKeys(keyCells[column], column * rows);
    }
    located.column(userSlot, rows, from, to);
    return rows;
  }

  /** Returns a row's number of keys if it is plain, and else 0. Points {@code user} at its id. */
  int keysIfPlain(int row, Slice user) {
    user.set(text, from[row], to[row] - from[row]);
    return keyCounts[row] > 0 && IdReader.isPlain(user) ? keyCounts[row] : 0;
  }

  /** Points {@code key} at a plain row's key in a column. Returns false if it has none there. */
  boolean key(int row, int column, Slice key) {
    int i = column * rows + row;
    return !key.set(keys.array(), keyBounds[i], keyBounds[i + 1] - keyBounds[i]).isEmpty();
  }

  private void screenKeys(IpCell cell, int first) {
    for (int row = 0; row < rows; row++) {
      if (from[row] < to[row]) {
        keyCounts[row] += cell.putIfPlain(text, from[row], to[row], keys) ? 1 : -keySlots.length;
      }
      keyBounds[first + row + 1] = keys.size();
    }
  }
}
