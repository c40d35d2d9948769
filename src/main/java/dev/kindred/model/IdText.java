package dev.kindred.model;

/** What is no part of an id or a key. */
public final class IdText {
  private IdText() {}

  /** Drops spaces of any kind, and byte-order marks, from both ends. */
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
    return Character.isSpaceChar(c) || c == '\t' || c == '\r' || c == '\n' || c == '\ufeff';
  }
}
