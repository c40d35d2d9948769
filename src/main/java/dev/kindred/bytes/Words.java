package dev.kindred.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Works on short byte strings eight bytes at a time. A word holds its first byte lowest. */
public final class Words {
  /** The highest bit of every byte. */
  public static final long HIGH_BITS = 0x8080808080808080L;

  /** The most bytes that {@link #copy} overwrites after what it copies. */
  public static final int OVERRUN = 2 * Long.BYTES;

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

  /** Like {@link #below}, and it marks the bytes that are not ASCII too. */
  public static long outside(long word, char lowest) {
    return (word | (word - lowest * LOW_BITS)) & HIGH_BITS;
  }

  /** Turns the marks of a word's bytes into eight bits. */
  public static long gather(long marks) {
    return (marks * 0x0002040810204081L) >>> 56;
  }

  /** Copies bytes. It takes a short string in whole words, which is quicker. */
  public static void copy(byte[] source, int from, byte[] target, int to, int length) {
    if (length > 4 * OVERRUN || from + length + OVERRUN > source.length) {
      System.arraycopy(source, from, target, to, length);
      return;
    }
    copyTwoWords(source, from, target, to);
    if (length > OVERRUN) {
      copyTwoWords(source, from + OVERRUN, target, to + OVERRUN);
      if (length > 2 * OVERRUN) {
        copyTwoWords(source, from + 2 * OVERRUN, target, to + 2 * OVERRUN);
        copyTwoWords(source, from + length - OVERRUN, target, to + length - OVERRUN);
      }
    }
  }

  static void copyTwoWords(byte[] source, int from, byte[] target, int to) {
    set(target, to, get(source, from));
    set(target, to + Long.BYTES, get(source, from + Long.BYTES));
  }

  /** Returns a quick hash. It is for tables and partitions, and is never stored. */
  public static long hash(byte[] bytes, int from, int length, long seed) {
    long hash = (seed + length) * GOLDEN_RATIO;
    if (length < Long.BYTES) {
      return mix(mix(hash, head(bytes, from, length)), 0);
    }
    int last = from + length - Long.BYTES;
    int at = from;
    for (; last - at > 2 * Long.BYTES; at += 2 * Long.BYTES) {
      hash = mix(mix(hash, get(bytes, at)), get(bytes, at + Long.BYTES));
    }
    // Three words that overlap cover the last 8 to 24 bytes, with no branch on how many they are.
    hash = mix(mix(hash, get(bytes, at)), get(bytes, (at + last) >>> 1));
    return mix(mix(hash, get(bytes, last)), 0);
  }

  /**
   * Says whether two strings of the same length are equal. It takes words as {@link #hash} does.
   */
  static boolean equal(byte[] a, int atA, byte[] b, int atB, int length) {
    if (length < Long.BYTES) {
      return head(a, atA, length) == head(b, atB, length);
    }
    int last = length - Long.BYTES;
    int at = 0;
    long difference = get(a, atA + last) ^ get(b, atB + last);
    for (; last - at > 2 * Long.BYTES; at += Long.BYTES) {
      difference |= get(a, atA + at) ^ get(b, atB + at);
    }
    int middle = (at + last) >>> 1;
    difference |= get(a, atA + at) ^ get(b, atB + at);
    return (difference | (get(a, atA + middle) ^ get(b, atB + middle))) == 0;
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
