package dev.kindred.bytes;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Sorts items by the Avro strings that they point to, as unsigned bytes. An item's high half is its
 * string's offset; its low half is the caller's.
 *
 * <p>A <i>range</i> is some neighbouring items whose strings agree down to a depth. A large range
 * is split by its next two bytes. One that fits in cache is sorted by its next six. Strings are
 * read as if zeros followed them, and when all of a range's have ended, their lengths decide.
 */
public final class ByteSort {
  private static final int INDEX_BITS = 16;
  private static final int LARGEST_CACHED = 1 << INDEX_BITS;
  private static final int KEY_BYTES = (Long.SIZE - INDEX_BITS) / Byte.SIZE;

  private static final int BYTE_VALUES = 256;
  private static final int WORTH_COUNTING = 128;

  private final byte[] data;
  private final long[] items;
  private final long[] scratch;
  private final BitSet repeats;

  // The ranges that are still to be sorted, each as its start, its end and its depth.
  private final IntArrayList ranges = new IntArrayList();

  // A key is some bytes of a string, above its item's index in the range.
  private long[] keys;
  private long[] spareKeys;
  private final int[] counts;

  private ByteSort(byte[] data, long[] items, long[] scratch) {
    this.data = data;
    this.items = items;
    this.scratch = scratch;
    repeats = new BitSet(items.length);
    keys = new long[Math.min(items.length, LARGEST_CACHED)];
    spareKeys = new long[keys.length];
    counts = new int[items.length > LARGEST_CACHED ? 1 << Character.SIZE : BYTE_VALUES + 1];
  }

  /**
   * Sorts {@code items}, and returns the positions whose string is the same as the one before.
   *
   * @param scratch as long as {@code items}; it is overwritten
   */
  public static BitSet sort(byte[] data, long[] items, long[] scratch) {
    var sort = new ByteSort(data, items, scratch);
    sort.push(0, items.length, 0);
    while (!sort.ranges.isEmpty()) {
      sort.sortRange(sort.ranges.popInt(), sort.ranges.popInt(), sort.ranges.popInt());
    }
    return sort.repeats;
  }

  private void push(int from, int to, int depth) {
    if (to - from > 1) {
      ranges.push(depth);
      ranges.push(to);
      ranges.push(from);
    }
  }

  private void sortRange(int from, int to, int depth) {
    if (allSame(from, to)) {
      repeats.set(from + 1, to);
    } else if (allEnded(from, to, depth)) {
      sortByLength(from, to);
    } else if (to - from > LARGEST_CACHED) {
      split(from, to, depth);
    } else {
      makeKeys(from, to, depth);
      sortKeys(to - from);
      followKeys(from, to);
      settleTies(from, to - from, depth);
    }
  }

  private void split(int from, int to, int depth) {
    char[] digits = new char[to - from];
    Arrays.fill(counts, 0);
    makeKeys(from, from + 1, depth);
    long first = keys[0];
    long differences = 0;
    for (int i = from; i < to; i += LARGEST_CACHED) {
      int size = Math.min(to - i, LARGEST_CACHED);
      makeKeys(i, i + size, depth);
      differences |= countDigits(size, digits, i - from, first);
    }
    int commonBytes = Math.min(Long.numberOfLeadingZeros(differences) / Byte.SIZE, KEY_BYTES);
    if (commonBytes >= Character.BYTES) {
      push(from, to, depth + commonBytes);
      return;
    }
    int start = from;
    for (int digit = 0; digit < counts.length; digit++) {
      int end = start + counts[digit];
      push(start, end, depth + Character.BYTES);
      counts[digit] = start;
      start = end;
    }
    distribute(from, digits);
  }

  /**
   * A key's digit is its first two bytes. Returns the bits in which any key differs from {@code
   * first}.
   */
  private long countDigits(int size, char[] digits, int at, long first) {
    long differences = 0;
    for (int i = 0; i < size; i++) {
      digits[at + i] = (char) (keys[i] >>> (Long.SIZE - Character.SIZE));
      counts[digits[at + i]]++;
      differences |= keys[i] ^ first;
    }
    return differences;
  }

  private void distribute(int from, char[] digits) {
    for (int i = 0; i < digits.length; i++) {
      scratch[counts[digits[i]]++] = items[from + i];
    }
    System.arraycopy(scratch, from, items, from, digits.length);
  }

  private void makeKeys(int from, int to, int depth) {
    // The strings lie anywhere in memory. In so short a loop, many of their cache misses overlap.
    for (int i = from; i < to; i++) {
      keys[i - from] = Offsets.afterNumber(data, offset(i));
    }
    for (int i = from; i < to; i++) {
      int left = Math.max(length(i) - depth, 0);
      long bytes = Words.head(data, (int) keys[i - from] + depth, Math.min(left, KEY_BYTES));
      keys[i - from] = Long.reverseBytes(bytes) | (i - from);
    }
  }

  private void sortKeys(int size) {
    if (size < WORTH_COUNTING) {
      LongArrays.quickSort(keys, 0, size, Long::compareUnsigned);
      return;
    }
    for (int shift = INDEX_BITS; shift < Long.SIZE; shift += Byte.SIZE) {
      sortKeysByByte(size, shift);
    }
  }

  /** Keeps the order of the keys that agree in this byte. */
  private void sortKeysByByte(int size, int shift) {
    long[] unsorted = keys;
    long[] sorted = spareKeys;
    Arrays.fill(counts, 0, BYTE_VALUES + 1, 0);
    for (int i = 0; i < size; i++) {
      counts[1 + ((int) (unsorted[i] >>> shift) & 0xff)]++;
    }
    for (int digit = 1; digit < BYTE_VALUES; digit++) {
      counts[digit] += counts[digit - 1];
    }
    for (int i = 0; i < size; i++) {
      sorted[counts[(int) (unsorted[i] >>> shift) & 0xff]++] = unsorted[i];
    }
    keys = sorted;
    spareKeys = unsorted;
  }

  /** Puts a range's items in their keys' order. */
  private void followKeys(int from, int to) {
    System.arraycopy(items, from, spareKeys, 0, to - from);
    for (int i = from; i < to; i++) {
      items[i] = spareKeys[(int) keys[i - from] & (LARGEST_CACHED - 1)];
    }
  }

  /** Equal keys nearly always mean equal strings. Where they do not, their items become a range. */
  private void settleTies(int from, int size, int depth) {
    long[] tied = spareKeys;
    int ties = 0;
    for (int i = 1; i < size; i++) {
      tied[ties] = i;
      ties += (int) ((difference(i) - 1) >>> 63);
    }
    int end = 0;
    for (int tie = 0; tie < ties; tie++) {
      int i = (int) tied[tie];
      if (i >= end && same(from + i - 1, from + i)) {
        repeats.set(from + i);
      } else if (i >= end) {
        int start = i;
        while (start > 0 && difference(start) == 0) {
          repeats.clear(from + start--);
        }
        end = i;
        while (end < size && difference(end) == 0) {
          end++;
        }
        push(from + start, from + end, depth + KEY_BYTES);
      }
    }
  }

  /** Returns 0 if this key has the same bytes as the one before, and else a positive number. */
  private long difference(int key) {
    return (keys[key] ^ keys[key - 1]) >>> INDEX_BITS;
  }

  private void sortByLength(int from, int to) {
    LongArrays.quickSort(items, from, to, (a, b) -> Integer.compare(lengthAt(a), lengthAt(b)));
    for (int i = from + 1; i < to; i++) {
      repeats.set(i, length(i) == length(i - 1));
    }
  }

  private boolean allSame(int from, int to) {
    int i = from + 1;
    while (i < to && same(from, i)) {
      i++;
    }
    return i == to;
  }

  private boolean allEnded(int from, int to, int depth) {
    int i = from;
    while (i < to && length(i) <= depth) {
      i++;
    }
    return i == to;
  }

  private boolean same(int item, int other) {
    int packed = Offsets.afterString(data, offset(item)) - offset(item);
    return length(item) == length(other)
        && Words.equal(data, offset(item), data, offset(other), packed);
  }

  private int length(int item) {
    return lengthAt(items[item]);
  }

  private int lengthAt(long item) {
    return (int) Offsets.number(data, (int) (item >>> 32));
  }

  private int offset(int item) {
    return (int) (items[item] >>> 32);
  }
}
