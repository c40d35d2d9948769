package dev.kindred.kernel;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.BitSet;

/**
 * Sorts items by the Avro strings that they point to, as unsigned bytes. An item's high half is its
 * string's offset; its low half is the caller's.
 */
public final class ByteSort {
  // Strings are compared seven bytes at a time. A key holds those bytes, and below them how many
  // bytes remain, at most 8. So equal keys mean equal strings, unless that count is 8.
  private static final int STEP = 7;
  private static final int GOES_ON = 8;

  private final byte[] data;
  private final long[] items;
  private final long[] keys;
  private final BitSet starts;
  private final Cursor cursor = new Cursor();
  private final Slice first = new Slice();
  private final Slice other = new Slice();

  private ByteSort(byte[] data, long[] items, long[] keys) {
    this.data = data;
    this.items = items;
    this.keys = keys;
    starts = new BitSet(items.length);
  }

  /**
   * Sorts {@code items}, and returns the positions at which a new string starts.
   *
   * @param scratch as long as {@code items}; it is overwritten
   */
  public static BitSet sort(byte[] data, long[] items, long[] scratch) {
    var sort = new ByteSort(data, items, scratch);
    sort.sort(0, items.length, 0);
    return sort.starts;
  }

  /** Sorts items whose strings agree in their first {@code depth} bytes. */
  private void sort(int from, int to, int depth) {
    for (int i = from; i < to; i++) {
      keys[i] = key(string(i, first), depth);
    }
    LongArrays.radixSort(keys, items, from, to);
    int start = from;
    while (start < to) {
      int end = start + 1;
      while (end < to && keys[end] == keys[start]) {
        end++;
      }
      if (end - start == 1 || (keys[start] & 0xff) != GOES_ON || allEqual(start, end)) {
        starts.set(start);
      } else {
        sort(start, end, depth + STEP);
      }
      start = end;
    }
  }

  private boolean allEqual(int from, int to) {
    string(from, first);
    for (int i = from + 1; i < to; i++) {
      if (!string(i, other).sameAs(first)) {
        return false;
      }
    }
    return true;
  }

  private static long key(Slice string, int depth) {
    int left = string.length() - depth;
    long bytes = Words.head(string.array(), string.from() + depth, Math.min(left, STEP));
    return (Long.reverseBytes(bytes) | Math.min(left, GOES_ON)) ^ Long.MIN_VALUE;
  }

  private Slice string(int item, Slice into) {
    return cursor.set(data, (int) (items[item] >>> 32), data.length).readString(into);
  }
}
