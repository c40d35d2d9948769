package dev.kindred.io.format.delimited;

import dev.kindred.bytes.Words;
import java.util.Arrays;

/**
 * The positions in some text of every delimiter, quote and line end, and of the few other
 * characters below {@code #}. Finding them all first is several times quicker than a branch on
 * every byte.
 */
final class Marks {
  private static final int HIGH_BIT = 0x80;

  private final int delimiter;
  private final byte[] flags;
  private final int[] positions;
  private int count;

  /** Positions must be below {@code capacity}, and the delimiter must be ASCII. */
  Marks(int capacity, char delimiter) {
    this.delimiter = delimiter;
    flags = new byte[capacity + Long.SIZE];
    positions = new int[capacity + Long.SIZE];
  }

  int capacity() {
    return flags.length - Long.SIZE;
  }

  int count() {
    return count;
  }

  int get(int mark) {
    return positions[mark];
  }

  /** Finds the marks of {@code text[from..to)}. */
  void find(byte[] text, int from, int to) {
    count = 0;
    if (from < to) {
      flag(text, from, to, delimiter, flags);
      Arrays.fill(flags, to, to + Long.SIZE, (byte) 0);
      count = list(flags, from, to, positions);
    }
  }

  /** Sets the high bit of each mark's flag. With no branch, the loop is compiled to vector code. */
  private static void flag(byte[] text, int from, int to, int delimiter, byte[] flags) {
    for (int at = from; at < to; at++) {
      int found = text[at];
      flags[at] = (byte) (((found - '#') | ((found ^ delimiter) - 1)) & ~found & -HIGH_BIT);
    }
  }

  /** Writes positions six at a time and then keeps those that are real, so it hardly branches. */
  private static int list(byte[] flags, int from, int to, int[] positions) {
    int count = 0;
    for (int at = from; at < to; at += Long.SIZE) {
      long found = bits(flags, at) | bits(flags, at + Integer.SIZE) << Integer.SIZE;
      int end = count + Long.bitCount(found);
      while (found != 0) {
        found = takeTwo(takeTwo(found, at, positions, count), at, positions, count + 2);
        found = takeTwo(found, at, positions, count + 4);
        count += 6;
      }
      count = end;
    }
    return count;
  }

  /** Returns a bit for each of 32 flags. */
  private static long bits(byte[] flags, int at) {
    return Words.gather(Words.get(flags, at))
        | Words.gather(Words.get(flags, at + 8)) << 8
        | Words.gather(Words.get(flags, at + 16)) << 16
        | Words.gather(Words.get(flags, at + 24)) << 24;
  }

  private static long takeTwo(long found, int at, int[] positions, int count) {
    positions[count] = at + Long.numberOfTrailingZeros(found);
    long rest = found & (found - 1);
    positions[count + 1] = at + Long.numberOfTrailingZeros(rest);
    return rest & (rest - 1);
  }
}
