package dev.kindred.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** A movable view of some bytes. It is valid only until their owner next changes them. */
public final class Slice {
  private byte[] array = {};
  private int from;
  private int length;

  public static Slice of(byte[] bytes) {
    return new Slice().set(bytes, 0, bytes.length);
  }

  public static Slice of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public Slice set(byte[] bytes, int start, int count) {
    if (array != bytes) { // Storing a reference costs a write barrier, and it is mostly the same.
      array = bytes;
    }
    from = start;
    length = count;
    return this;
  }

  public Slice set(Slice other) {
    return set(other.array, other.from, other.length);
  }

  public byte[] array() {
    return array;
  }

  public int from() {
    return from;
  }

  public int to() {
    return from + length;
  }

  public int length() {
    return length;
  }

  public boolean isEmpty() {
    return length == 0;
  }

  public byte at(int index) {
    return array[from + index];
  }

  /** Drops spaces, tabs and line ends from both ends. */
  public Slice trim() {
    while (length > 0 && isSpace(array[from])) {
      from++;
      length--;
    }
    while (length > 0 && isSpace(array[from + length - 1])) {
      length--;
    }
    return this;
  }

  public long hash(long seed) {
    return Words.hash(array, from, length, seed);
  }

  public boolean sameAs(Slice other) {
    return length == other.length && Words.equal(array, from, other.array, other.from, length);
  }

  /** Compares as unsigned bytes, which for UTF-8 is the order of code points. */
  public int compare(Slice other) {
    return Arrays.compareUnsigned(array, from, to(), other.array, other.from, other.to());
  }

  /**
   * Returns false only if there is no control character, and none of {@code " , ; \}. It is quick,
   * and lets a writer of text copy nearly every id without a closer look.
   */
  public boolean mayNeedEscapes() {
    long found = 0;
    for (int done = 0; done < length; done += Long.BYTES) {
      long word = Words.head(array, from + done, length - done);
      long marks = Words.below(word, '-') | Words.equalTo(word, ';') | Words.equalTo(word, '\\');
      found |= marks & Words.lowBytes(length - done);
    }
    return found != 0;
  }

  public byte[] copy() {
    return Arrays.copyOfRange(array, from, to());
  }

  @Override
  public String toString() {
    return new String(array, from, length, UTF_8);
  }

  private static boolean isSpace(byte b) {
    return b <= ' ' && (b == ' ' || b == '\t' || b == '\r' || b == '\n');
  }
}
