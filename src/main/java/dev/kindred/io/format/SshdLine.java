package dev.kindred.io.format;

/**
 * OpenSSH's {@code Accepted}, {@code Failed} and {@code Invalid user} messages, bare or after
 * syslog's time, host and tag.
 *
 * <p>Whoever connects chooses the user name, and may put " from 192.0.2.1" or a whole forged line
 * in it. So the first message on the line counts, and the last address.
 */
final class SshdLine extends ScannedLine {
  private static final int TIME = 0;
  private static final int STATUS = 1;
  private static final int USER = 2;
  private static final int IP = 3;

  private static final int MOST_WORDS_BEFORE_TAG = 2;
  private static final boolean[] UPPER = setOf("[A-Z]");
  private static final boolean[] LOWER = setOf("[a-z]");
  private static final boolean[] SPACE = setOf("\\s");
  private static final boolean[] IN_WORD = setOf("[^\\s:\\[]");
  private static final boolean[] IN_TAG = setOf("[\\w-]");
  private static final boolean[] IN_ADDRESS = setOf("[^\\s\\]]");

  SshdLine() {
    super("time", "status", "user", "ip");
  }

  @Override
  boolean scan() {
    int start = position();
    boolean timed = syslogTime() || (moveTo(start) && isoTime());
    if (!(timed && mark(TIME, start, position()) && take(' '))) {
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

  private boolean isoTime() {
    return take(DIGIT, 4) && take('-') && takeRun(NOT_SPACE);
  }

  /** {@code host sshd-session[12]: }. */
  private boolean tag() {
    int start = position();
    for (int i = 0; i < MOST_WORDS_BEFORE_TAG && takeRun(IN_WORD) && take(' '); i++) {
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
      return mark(STATUS, start, position()) && take(' ') && userAndAddress();
    }
    if (!((take("Accepted") || take("Failed"))
        && mark(STATUS, start, position())
        && take(' ')
        && takeRun(NOT_SPACE)
        && take(" for "))) {
      return false;
    }
    int user = position();
    return (take("invalid user ") && userAndAddress()) || (moveTo(user) && userAndAddress());
  }

  private boolean userAndAddress() {
    int start = position();
    for (int after = lineEnd(); after >= start; after--) {
      if (moveTo(after) && take(' ') && take("from ") && takeRun(IN_ADDRESS, IP) && endsAddress()) {
        return mark(USER, start, after);
      }
    }
    return false;
  }

  private boolean endsAddress() {
    if (take(" port ")) {
      return take(DIGIT, 1);
    }
    take(']');
    takeRun(SPACE);
    return position() == lineEnd();
  }
}
