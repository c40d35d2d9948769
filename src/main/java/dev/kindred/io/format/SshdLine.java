package dev.kindred.io.format;

/**
 * OpenSSH's {@code Accepted}, {@code Failed} and {@code Invalid user} messages, bare or after
 * syslog's priority, time, host and tag.
 *
 * <p>Whoever connects chooses the user name, and may put " from 192.0.2.1" or a whole forged line
 * in it. So the first message on the line counts, and the last address. An accepted name is a real
 * account's, and a certificate's id may follow it, so there the first address counts.
 */
final class SshdLine extends ScannedLine {
  private static final int TIME = 0;
  private static final int STATUS = 1;
  private static final int USER = 2;
  private static final int IP = 3;

  /** The host, and perhaps a facility. More could be another program's quote of a message. */
  private static final int MOST_WORDS_BEFORE_TAG = 2;

  private static final boolean[] UPPER = setOf("[A-Z]");
  private static final boolean[] LOWER = setOf("[a-z]");
  private static final boolean[] SPACE = setOf("\\s");
  private static final boolean[] IN_WORD = setOf("[^\\s\\[]");
  private static final boolean[] IN_TAG = setOf("[\\w-]");
  private static final boolean[] IN_ADDRESS = setOf("[^\\s\\]]");

  SshdLine() {
    super("time", "status", "user", "ip");
  }

  @Override
  boolean scan() {
    int start = position();
    if (take('<') && takeRun(DIGIT) && take('>')) {
      start = position();
    }
    boolean timed =
        (moveTo(start) && syslogTime() && mark(TIME, start, position()) && fraction())
            || (moveTo(start) && yearFirstTime() && mark(TIME, start, position()));
    if (!(timed && take(' '))) {
      mark(TIME, start, start);
      moveTo(start);
    }
    int afterTime = position();
    return message() || (moveTo(afterTime) && tag() && message());
  }

  /** {@code Mar 1 10:00:00}, where the day may be padded. */
  private boolean syslogTime() {
    return take(UPPER, 1)
        && take(LOWER, 2)
        && take(' ')
        && (take(' ') ? take(DIGIT, 1) : take(DIGIT, 2) || take(DIGIT, 1))
        && twoDigitsAfter(' ')
        && twoDigitsAfter(':')
        && twoDigitsAfter(':');
  }

  private boolean twoDigitsAfter(char separator) {
    return take(separator) && take(DIGIT, 2);
  }

  private boolean fraction() {
    return !take('.') || takeRun(DIGIT);
  }

  /** ISO 8601 or SQL style. Whether it is a time is for whoever needs one to say. */
  private boolean yearFirstTime() {
    if (!(take(DIGIT, 4) && take('-'))) {
      return false;
    }
    int month = position();
    boolean spaced = take(DIGIT, 2) && twoDigitsAfter('-') && twoDigitsAfter(' ') && take(':');
    return (spaced || moveTo(month)) && takeRun(NOT_SPACE);
  }

  /** {@code host sshd-session[12]: }. The first word that ends in a colon is the tag. */
  private boolean tag() {
    int start = position();
    for (int i = 0;
        i < MOST_WORDS_BEFORE_TAG && takeRun(IN_WORD) && !isAfter(':') && take(' ');
        i++) {
      start = position();
    }
    if (!(moveTo(start) && take("sshd"))) {
      return false;
    }
    takeRun(IN_TAG);
    return (!take('[') || (takeRun(DIGIT) && take(']'))) && take(": ");
  }

  private boolean message() {
    if (take("message repeated ") && !(takeRun(DIGIT) && take(" times: [ "))) {
      return false;
    }
    int start = position();
    if (take("Invalid user")) {
      return mark(STATUS, start, position()) && take(' ') && userToLastAddress();
    }
    if (take("Accepted")) {
      return method(start) && userToFirstAddress();
    }
    if (!(take("Failed") && method(start))) {
      return false;
    }
    int user = position();
    return (take("invalid user ") && userToLastAddress()) || (moveTo(user) && userToLastAddress());
  }

  /** What lies between the status and the user, such as " password for ". */
  private boolean method(int status) {
    return mark(STATUS, status, position()) && take(' ') && takeRun(NOT_SPACE) && take(" for ");
  }

  private boolean userToFirstAddress() {
    for (int start = position(), after = start; after < lineEnd(); after++) {
      if (moveTo(after) && address()) {
        return mark(USER, start, after);
      }
    }
    return false;
  }

  private boolean userToLastAddress() {
    for (int start = position(), after = lineEnd(); after >= start; after--) {
      if (moveTo(after) && address()) {
        return mark(USER, start, after);
      }
    }
    return false;
  }

  private boolean address() {
    return take(' ') && take("from ") && takeRun(IN_ADDRESS, IP) && endsAddress();
  }

  private boolean endsAddress() {
    if (take(" port ")) {
      return take(DIGIT, 1);
    }
    take(']'); // It closes a repeated message.
    takeRun(SPACE);
    return position() == lineEnd();
  }
}
