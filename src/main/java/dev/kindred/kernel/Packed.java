package dev.kindred.kernel;

/**
 * Reads what {@link Bytes} wrote at a position. Unlike a {@link Cursor}'s, it can stay in a
 * register.
 */
final class Packed {
  private Packed() {}

  static long number(byte[] bytes, int at) {
    int first = bytes[at];
    return first >= 0
        ? (first >>> 1) ^ -(first & 1)
        : new Cursor().set(bytes, at, bytes.length).readNumber();
  }

  /** Points {@code into} at a string, and returns where that ends. */
  static int string(byte[] bytes, int at, Slice into) {
    int start = afterNumber(bytes, at);
    int end = afterString(bytes, at);
    into.set(bytes, start, end - start);
    return end;
  }

  static Slice view(byte[] bytes, int at, Slice into) {
    string(bytes, at, into);
    return into;
  }

  static int afterNumber(byte[] bytes, int at) {
    return bytes[at] >= 0 ? at + 1 : afterNumber(bytes, at + 1);
  }

  static int afterString(byte[] bytes, int at) {
    int first = bytes[at]; // A length below 64 takes one byte.
    return first >= 0 ? at + 1 + (first >> 1) : afterNumber(bytes, at) + (int) number(bytes, at);
  }
}
