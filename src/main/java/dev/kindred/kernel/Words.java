package dev.kindred.kernel;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Works on short byte strings eight bytes at a time. A word holds its first byte lowest. */
public final class Words {
  /** The highest bit of every byte. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Words() {}

  public static long get(byte[] bytes, int at) {
    return (long) LONGS.get(bytes, at);
  }

  public static void set(byte[] bytes, int at, long word) {
    LONGS.set(bytes, at, word);
  }

  /** Returns the first {@code length} bytes at {@code at}, at most eight, with zeros above them. */
  public static long head(byte[] bytes, int at, int length) {
    long word = at + Long.BYTES <= bytes.length ? get(bytes, at) : tail(bytes, at);
    return word & lowBytes(length);
  }

  /** Returns a mask of a word's first {@code count} bytes, or of all eight. */
  public static long lowBytes(int count) {
    int halfShift = Math.min(count, Long.BYTES) * 4; // A whole shift of 64 would be one of 0.
    return ~(-1L << halfShift << halfShift);
  }

  /**
   * Marks, with their highest bit, the bytes that are below an ASCII character. A byte that follows
   * a marked one may be marked falsely, so the answer is exact only as to whether there is any.
   */
  public static long below(long word, char limit) {
    return (word - limit * LOW_BITS) & ~word & HIGH_BITS;
  }

  /** Like {@link #below}, for the bytes that are this ASCII character. */
  public static long equalTo(long word, char wanted) {
    return below(word ^ (wanted * LOW_BITS), '\1');
  }

  /** Returns a quick hash. It is for tables and partitions, and is never stored. */
  public static long hash(byte[] bytes, int from, int length, long seed) {
    long hash = seed + length;
    int at = from;
    int left = length;
    while (left > 2 * Long.BYTES) {
      hash = mix(mix(hash, get(bytes, at)), get(bytes, at + Long.BYTES));
      at += 2 * Long.BYTES;
      left -= 2 * Long.BYTES;
    }
    hash = mix(hash, head(bytes, at, left));
    return mix(hash, head(bytes, at + Long.BYTES, Math.max(left - Long.BYTES, 0)));
  }

  /** Says whether two strings of the same length are equal. */
  static boolean equal(byte[] a, int atA, byte[] b, int atB, int length) {
    int done = 0;
    for (; length - done > Long.BYTES; done += Long.BYTES) {
      if (get(a, atA + done) != get(b, atB + done)) {
        return false;
      }
    }
    return head(a, atA + done, length - done) == head(b, atB + done, length - done);
  }

  private static long mix(long hash, long word) {
    long product = (hash ^ word) * GOLDEN_RATIO;
    return product ^ (product >>> 32);
  }

  private static long tail(byte[] bytes, int at) {
    long word = 0;
    for (int i = bytes.length - 1; i >= at; i--) {
      word = (word << 8) | (bytes[i] & 0xff);
    }
    return word;
  }
}
