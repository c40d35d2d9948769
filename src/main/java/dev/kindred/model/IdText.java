package dev.kindred.model;

import java.util.Locale;

/** Cleans the text of ids and keys. */
public final class IdText {
  /** No id or key in a log may be longer. */
  public static final int LONGEST_BYTES = 4096;

  private IdText() {}

  /** Returns an id as it is stored: without spaces of any kind around it, and perhaps folded. */
  public static String clean(String id, boolean foldCase) {
    return foldCase ? trim(id).toLowerCase(Locale.ROOT) : trim(id);
  }

  /** Drops spaces of any kind, byte-order marks and NULs from both ends. */
  public static String trim(String id) {
    int from = 0;
    int to = id.length();
    while (from < to && isSpace(id.charAt(from))) {
      from++;
    }
    while (from < to && isSpace(id.charAt(to - 1))) {
      to--;
    }
    return id.substring(from, to);
  }

  private static boolean isSpace(char c) {
    return Character.isSpaceChar(c) || "\t\r\n\0\ufeff".indexOf(c) >= 0;
  }
}
