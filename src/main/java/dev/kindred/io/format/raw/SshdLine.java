package dev.kindred.io.format.raw;

/**
 * OpenSSH's {@code Accepted}, {@code Failed} and {@code Invalid user} messages, bare or after
 * whatever syslog or journalctl writes in front of them.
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

  /** A weekday, a month, a day and a year. */
  private static final int MOST_WORDS_BEFORE_CLOCK = 4;

  /**
   * Words with no digit, such as a relay, its month and the host. More could be another program's
   * quote of a message.
   */
  private static final int MOST_WORDS_BEFORE_TAG = 3;

  private static final int FEWEST_DIGITS_OF_EPOCH = 9;
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private static final boolean[] SPACE = setOf("\\s");
  private static final boolean[] LETTER = setOf("[A-Za-z]");
  private static final boolean[] IN_ZONE = setOf("[A-Z\\d+-]");
  private static final boolean[] IN_WORD = setOf("[^\\s\\[\"']");
  private static final boolean[] IN_NAME = setOf("[^\\s\\[\"'\\d]");
  private static final boolean[] IN_FOLDER = setOf("[^\\s/]");
  private static final boolean[] IN_BRACKETS = setOf("[^\\]]");
  private static final boolean[] UNESCAPED = setOf("[^\\]\\\\]");
  private static final boolean[] IN_ADDRESS = setOf("[^\\s\\]]");

  SshdLine() {
    super("time", "status", "user", "ip");
  }

  @Override
  boolean scan() {
    int start = position();
    if ((!takeRun(DIGIT) || take(' ')) && take('<') && takeRun(DIGIT) && take('>')) {
      start = position(); // A priority, perhaps after the length that TCP framing adds.
    }
    mark(TIME, start, start);
    if (moveTo(start) && message()) {
      return true;
    }
    if (moveTo(start) && rfc5424Header()) {
      return message();
    }
    if (!(moveTo(start) && time() && takeRun(SPACE))) {
      mark(TIME, start, start);
      moveTo(start);
    }
    int afterTime = position();
    return message() || (moveTo(afterTime) && tag() && message());
  }

  /** {@code 1 TIME HOST sshd PID ID DATA }, where the data is a dash or elements in brackets. */
  private boolean rfc5424Header() {
    if (!(take("1 ")
        && takeRun(NOT_SPACE, TIME)
        && take(' ')
        && word()
        && program()
        && take(' ')
        && word()
        && word())) {
      return false;
    }
    while (take('[')) {
      takeRun(UNESCAPED);
      while (take('\\') && take(NOT_SPACE, 1)) {
        takeRun(UNESCAPED);
      }
      take(']');
    }
    take('-');
    takeRun(SPACE);
    take(BYTE_ORDER_MARK);
    return true;
  }

  private boolean word() {
    return takeRun(NOT_SPACE) && take(' ');
  }

  /** Takes a time in any language. Whether it parses is for whoever needs one to say. */
  private boolean time() {
    int start = position();
    if (take('[')) {
      return takeRun(IN_BRACKETS) && take(']'); // The seconds since booting are no time of day.
    }
    if (take(DIGIT, FEWEST_DIGITS_OF_EPOCH)) {
      return moveTo(start) && takeRun(NOT_SPACE, TIME);
    }
    boolean weekday = takeRun(IN_NAME) && take(' ') && beginsDate();
    int date = weekday ? position() : start;
    boolean yearFirst = moveTo(date) && take(DIGIT, 4);
    if (!(moveTo(date) && clock())) {
      return false;
    }
    int seconds = position();
    takeRun(IN_WORD);
    int end = position();
    // journalctl's weekday comes with a zone after the time, and OpenWrt's with a year.
    if (weekday && take(' ') && takeRun(IN_ZONE) && take(' ')) {
      return mark(TIME, date, position() - 1) && moveTo(position() - 1);
    }
    return mark(TIME, date, yearFirst ? end : seconds) && moveTo(end);
  }

  /** Looks ahead for {@code 2026-} or {@code Mar }. */
  private boolean beginsDate() {
    int start = position();
    boolean date = take(DIGIT, 4) ? take('-') : take(LETTER, 3) && take(' ');
    return moveTo(start) && date;
  }

  /** Moves past the first {@code 10:00:00}, unless a tag or too many words come before it. */
  private boolean clock() {
    for (int words = 0; words <= MOST_WORDS_BEFORE_CLOCK; words++) {
      do {
        takeRun(IN_NAME);
        if (takeRun(DIGIT) && twoDigitsAfter(':') && twoDigitsAfter(':')) {
          return true;
        }
      } while (take(IN_NAME, 1) || takeRun(DIGIT));
      if (!takeSpacesAfterWord()) {
        return false;
      }
    }
    return false;
  }

  private boolean takeSpacesAfterWord() {
    return !isAfter(':') && takeRun(SPACE);
  }

  private boolean twoDigitsAfter(char separator) {
    return take(separator) && take(DIGIT, 2);
  }

  /**
   * {@code host sshd-session[12]: }. The tag is the first word that ends in a colon or has a
   * process id, and it must be sshd's.
   */
  private boolean tag() {
    int start = position();
    for (int names = 0; ; start = position()) {
      takeRun(IN_NAME);
      names += takeRun(IN_WORD) ? 0 : 1;
      if (position() == start || !takeSpacesAfterWord()) {
        break;
      }
      if (names > MOST_WORDS_BEFORE_TAG) {
        return false;
      }
    }
    if (!(moveTo(start) && program() && (!take('[') || (takeRun(DIGIT) && take(']'))))) {
      return false;
    }
    if (take(" <")) { // The level, as macOS writes it.
      takeRun(LETTER);
      take('>');
    }
    take(':');
    // Solaris adds "[ID 800047 auth.info] ".
    return isAfter(':') && take(' ') && (!take("[ID ") || (takeRun(IN_BRACKETS) && take("] ")));
  }

  /** The program's name or path, or its systemd unit, such as {@code ssh.service}. */
  private boolean program() {
    int name = position();
    while (take('/')) {
      name = position();
      takeRun(IN_FOLDER);
    }
    boolean named = moveTo(name) && (take("sshd") || take("ssh.") || take("ssh@"));
    takeRun(IN_WORD);
    return named;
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
