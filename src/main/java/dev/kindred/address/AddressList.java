package dev.kindred.address;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.kindred.bytes.Slice;
import java.util.List;
import java.util.Locale;

/**
 * Splits an IP cell into its entries: at commas, semicolons, bars, spaces and Hive's Ctrl-B, and
 * out of an array as JSON, Python or PostgreSQL print it. Of an HTTP Forwarded header it gives the
 * clients.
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
  private boolean forwardedHeader;

  public void reset(Slice cell) {
    text = cell.array();
    at = cell.from();
    end = cell.to();
    forwardedHeader = false;
  }

  /** Puts the next entry into {@code entry}. Returns false after the last. */
  public boolean next(Slice entry) {
    while (nextWord(entry)) {
      int name = parameterLength(entry);
      if (name == 0) {
        return true;
      }
      // Of the parameters of a Forwarded header, only for= is about the client.
      boolean client = (entry.at(0) | 0x20) == 'f';
      forwardedHeader = true;
      entry.set(text, entry.from() + name, entry.length() - name);
      if ((!entry.isEmpty() || nextWord(entry)) && client) {
        return true;
      }
    }
    return false;
  }

  /** Says whether the entries so far are those of a Forwarded header, and so a proxy chain. */
  boolean isForwardedHeader() {
    return forwardedHeader;
  }

  /** Returns the length of "for=" or the like at the start of a word, or 0. */
  private static int parameterLength(Slice word) {
    for (int i = 2; word.at(0) > '9' && i < Math.min(word.length(), "proto=".length()); i++) {
      if (word.at(i) == '=') {
        String name = new String(word.array(), word.from(), i, US_ASCII).toLowerCase(Locale.ROOT);
        return List.of("for", "by", "host", "proto").contains(name) ? i + 1 : 0;
      }
    }
    return 0;
  }

  private boolean nextWord(Slice entry) {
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
