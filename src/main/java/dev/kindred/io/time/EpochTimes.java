package dev.kindred.io.time;

import dev.kindred.bytes.Slice;

/** Reads times that are numbers. The unit follows from the size, for any year from 1973 on. */
final class EpochTimes {
  private static final int MOST_DIGITS_OF_SECONDS = 11;
  private static final int MOST_DIGITS = 19;

  private EpochTimes() {}

  /** Reads seconds, perhaps with a fraction, or milliseconds, microseconds or nanoseconds. */
  static long parse(Slice text) {
    int digits = 0;
    while (digits < text.length() && isDigit(text.at(digits))) {
      digits++;
    }
    for (int i = digits; i < text.length(); i++) {
      if (i == digits ? text.at(i) != '.' : !isDigit(text.at(i))) {
        return Times.UNREADABLE;
      }
    }
    if (digits == 0 || digits > MOST_DIGITS || isCompactDate(text, digits)) {

      return Times.UNREADABLE;
    }
    int millisDigits = digits <= MOST_DIGITS_OF_SECONDS ? digits + 3 : 12 + (digits - 12) % 3;
    long millis = 0;
    for (int i = 0; i < millisDigits; i++) {
      int at = i < digits ? i : i + 1;
      millis = millis * 10 + (at < text.length() ? text.at(at) - '0' : 0);
    }
    boolean spreadsheetDate = millis >= 20_000_000 && millis < 80_000_000; // Days since 1900.
    return spreadsheetDate ? Times.UNREADABLE : millis;
  }

  /** Reads what a typed timestamp became: a sign, and then milliseconds. */
  static long millis(Slice text) {
    boolean negative = text.length() > 1 && text.at(1) == '-';
    long millis = 0;
    for (int i = negative ? 2 : 1; i < text.length(); i++) {
      if (!isDigit(text.at(i)) || i > 16) {
        return Times.UNREADABLE;
      }
      millis = millis * 10 + (text.at(i) - '0');
    }
    return text.length() == 1 ? Times.UNREADABLE : negative ? -millis : millis;
  }

  /** Such as 20260131, perhaps with a time. As an epoch number it would be decades off. */
  private static boolean isCompactDate(Slice text, int digits) {
    return switch (digits) {
      case 8, 14 -> true;
      case 12, 17 -> text.at(0) == '2' && text.at(1) == '0';
      default -> false;
    };
  }

  private static boolean isDigit(byte b) {
    return b >= '0' && b <= '9';
  }
}
