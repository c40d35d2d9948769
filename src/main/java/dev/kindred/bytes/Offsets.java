package dev.kindred.bytes;

/**
 * Reads what {@link Bytes} wrote at a position. Unlike a {@link Cursor}'s, it can stay in a
 * register.
 */
public final class Offsets {
  private Offsets() {}

  public static long number(byte[] bytes, int at) {
    int first = bytes[at];
    return first >= 0
        ? (first >>> 1) ^ -(first & 1)
        : new Cursor().set(bytes, at, bytes.length).readNumber();
  }

  public static Slice string(byte[] bytes, int at, Slice into) {
    int start = afterNumber(bytes, at);
    return into.set(bytes, start, afterString(bytes, at) - start);
  }

  public static int afterNumber(byte[] bytes, int at) {
    return bytes[at] >= 0 ? at + 1 : afterNumber(bytes, at + 1);
  }

  public static int afterString(byte[] bytes, int at) {
    int first = bytes[at]; // A length below 64 takes one byte.
    return first >= 0 ? at + 1 + (first >> 1) : afterNumber(bytes, at) + (int) number(bytes, at);
  }
}
