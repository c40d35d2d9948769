package dev.kindred.address;

import dev.kindred.bytes.Slice;

/**
 * Splits an IP cell into its entries: at commas, semicolons, bars, spaces and Hive's Ctrl-B, and
 * out of an array as JSON, Python or PostgreSQL print it.
 */
public final class AddressList {
  private static final boolean[] SEPARATORS = new boolean[256];

  static {
    for (char separator : ",;| \t\r\n\2\"'{}()".toCharArray()) {
      SEPARATORS[separator] = true;
    }
  }

  private byte[] text = {};
  private int at;
  private int end;

  public void reset(Slice cell) {
    text = cell.array();
    at = cell.from();
    end = cell.to();
  }

  /** Puts the next entry into {@code entry}. Returns false after the last. */
  public boolean next(Slice entry) {
    int to = at;
    while (to < end) {
      int from = to;
      while (to < end && !SEPARATORS[text[to] & 0xff]) {
        to++;
      }
      at = to + 1;
      if (from < to && !unbracket(from, to, entry).isEmpty()) {
        return true;
      }
      to++;
    }
    return false;
  }

  /** Drops an array's brackets, and keeps the pair in {@code [2001:db8::1]:443}. */
  private Slice unbracket(int start, int stop, Slice entry) {
    int from = start;
    int to = stop;
    if (text[from] == '[' || text[to - 1] == ']') {
      while (to > from && text[to - 1] == ']') {
        to--;
      }
      while (from < to && text[from] == '[') {
        from++;
      }
      for (int i = from; i < to && from > start; i++) {
        if (text[i] == ']') {
          return entry.set(text, from - 1, to - from + 1);
        }
      }
    }
    return entry.set(text, from, to - from);
  }
}
