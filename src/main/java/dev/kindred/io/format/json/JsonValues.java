package dev.kindred.io.format.json;

import dev.kindred.bytes.Words;
import java.util.stream.IntStream;

/** Finds the end of a plain JSON value in UTF-8 text, which a control character must follow. */
final class JsonValues {
  /** Stands in place of the end of text that is broken or unusual, and so is left to Jackson. */
  static final int NO_MATCH = -1;

  private static final int LONGEST_NUMBER = 100;

  private JsonValues() {}

  /** Returns the position of the closing quote. Only an unwanted string may hold escapes. */
  static int endOfString(byte[] text, int from, boolean escapes) {
    int at = from;
    while (true) {
      long word = Words.get(text, at);
      long found = Words.equalTo(word, '"') | Words.equalTo(word, '\\') | Words.below(word, ' ');
      if (found == 0) {
        at += Long.BYTES;
        continue;
      }
      at += Long.numberOfTrailingZeros(found) >>> 3;
      if (text[at] == '"') {
        return at;
      }
      if (!escapes || text[at] != '\\' || !isEscape(text, at + 1)) {
        return NO_MATCH;
      }
      at += 2;
    }
  }

  private static boolean isEscape(byte[] text, int at) {
    return text[at] == 'u'
        ? IntStream.rangeClosed(1, 4).allMatch(i -> Character.digit(text[at + i], 16) >= 0)
        : "\"\\/bfnrt".indexOf(text[at]) >= 0;
  }

  /** Says whether a number or a literal could begin with this byte. */
  static boolean isBareValue(byte first) {
    return first > ' ' && first != '"' && first != '{' && first != '[';
  }

  /** Returns the end of a literal, or of a number that has no exponent. */
  static int endOfBareValue(byte[] text, int from) {
    if (text[from] > '9') {
      String literal = text[from] == 'n' ? "null" : text[from] == 't' ? "true" : "false";
      int length = 0;
      while (length < literal.length() && text[from + length] == literal.charAt(length)) {
        length++;
      }
      return length == literal.length() ? from + length : NO_MATCH;
    }
    int digits = text[from] == '-' ? from + 1 : from;
    int end = text[digits] == '0' ? digits + 1 : endOfDigits(text, digits);
    if (end != NO_MATCH && text[end] == '.') {
      end = endOfDigits(text, end + 1);
    }
    return end - from <= LONGEST_NUMBER ? end : NO_MATCH;
  }

  private static int endOfDigits(byte[] text, int from) {
    int at = from;
    while (text[at] >= '0' && text[at] <= '9') {
      at++;
    }
    return at > from ? at : NO_MATCH;
  }
}
