package dev.kindred.io.text;

import java.util.HexFormat;

/** Keeps users' text from steering a terminal. */
public final class Terminals {
  private Terminals() {}

  /** Writes control characters, and those that turn the text's direction, as JSON would. */
  public static String escape(String text) {
    var safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean direction = (c >= '\u202a' && c <= '\u202e') || (c >= '\u2066' && c <= '\u2069');
      if (Character.isISOControl(c) || direction) {
        safe.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }
}
