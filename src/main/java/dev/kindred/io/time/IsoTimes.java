package dev.kindred.io.time;

import dev.kindred.bytes.Slice;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Reads {@code 2026-01-31[ 12:00[:00[.000]]][ ][Z|UTC|+01[[:]00]]}, with a T or a space, and dashes
 * or slashes. java.time reads these too, but takes longer over each than all other work on its row.
 */
final class IsoTimes {
  private static final int DATE_LENGTH = 10;
  private static final int WRONG = -1_000_000;

  private byte[] text = {};
  private int at;
  private int end;
  private int lastDate = -1;
  private long lastDay;

  long parse(Slice time) {
    if (text != time.array()) { // As in Slice.set.
      text = time.array();
    }
    at = time.from();
    end = time.to();
    if (time.length() < DATE_LENGTH || !readDate()) {
      return Times.UNREADABLE;
    }
    int millis = take('T') || take(' ') || take('t') ? readTimeOfDay() : 0;
    int offsetMinutes = at < end ? readZone() : 0;
    return millis < 0 || offsetMinutes < -18 * 60 || at != end
        ? Times.UNREADABLE
        : lastDay * 86_400_000 + millis - offsetMinutes * 60_000L;
  }

  private boolean readDate() {
    int century = twoDigits(99);
    int year = century * 100 + twoDigits(99);
    byte separator = text[at++];
    int month = twoDigits(12);
    boolean separated = (separator == '-' || separator == '/') && text[at++] == separator;
    int day = twoDigits(31);
    if (year < 0 || month < 1 || day < 1 || !separated) {
      return false;
    }
    int date = (year * 16 + month) * 32 + day;
    if (date != lastDate) {
      if (day > Month.of(month).length(Year.isLeap(year))) {
        return false;
      }
      lastDay = LocalDate.of(year, month, day).toEpochDay();
      lastDate = date;
    }
    return true;
  }

  /** Returns milliseconds, or a negative number. */
  private int readTimeOfDay() {
    boolean oneDigit = at + 1 < end && text[at + 1] == ':' && isDigit(at); // As spreadsheets write.
    int hour = oneDigit ? text[at++] - '0' : twoDigits(23);
    int minute = take(':') ? twoDigits(59) : WRONG;
    int second = take(':') ? twoDigits(60) : 0;
    int millis = 0;
    if (take('.') || take(',')) {
      for (int worth = 100; isDigit(at); worth /= 10) {
        millis += worth * (text[at++] - '0');
      }
    }
    return (hour | minute | second) < 0
        ? WRONG
        : ((hour * 60 + minute) * 60 + second) * 1000 + millis;
  }

  /** Returns minutes ahead of UTC, or a number below any zone's. */
  private int readZone() {
    take(' ');
    if (take('Z') || take('z')) {
      return 0;
    }
    if (take('U')) {
      return take('T') && take('C') ? 0 : WRONG;
    }
    boolean ahead = take('+');
    int hours = ahead || take('-') ? twoDigits(17) : WRONG;
    int minutes = take(':') || at < end ? twoDigits(59) : 0;
    return (hours | minutes) < 0 ? WRONG : (hours * 60 + minutes) * (ahead ? 1 : -1);
  }

  private int twoDigits(int largest) {
    if (!isDigit(at) || !isDigit(at + 1)) {
      return WRONG;
    }
    int value = (text[at] - '0') * 10 + (text[at + 1] - '0');
    at += 2;
    return value <= largest ? value : WRONG;
  }

  private boolean isDigit(int index) {
    return index < end && text[index] >= '0' && text[index] <= '9';
  }

  private boolean take(char expected) {
    boolean there = at < end && text[at] == expected;
    at += there ? 1 : 0;
    return there;
  }
}
