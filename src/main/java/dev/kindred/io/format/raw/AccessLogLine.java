package dev.kindred.io.format.raw;

import org.jspecify.annotations.Nullable;

/**
 * A web server's line in the common or the combined format, perhaps after a virtual host: {@code
 * HOST IP IDENT USER [TIME] "REQUEST" STATUS}. A user name may hold spaces and brackets.
 */
final class AccessLogLine extends ScannedLine {
  private static final int IP = 0;
  private static final int USER = 1;
  private static final int TIME = 2;
  private static final int STATUS = 3;

  private static final String NO_VALUE = "- ";
  private static final String EMPTY_USER = "\"\"";
  private static final boolean[] IN_HOST = setOf("[\\w.-]");
  private static final boolean[] IN_IPV4 = setOf("[\\d.]");
  private static final boolean[] IN_BRACKETS = setOf("[^\\]]");
  private static final boolean[] UNESCAPED = setOf("[^\"\\\\]");

  private boolean shifted;

  AccessLogLine() {
    super("ip", "user", "time", "status");
  }

  @Override
  public @Nullable String fault() {
    return shifted
        ? "it has further fields before the user, so the client's address is unclear."
            + " Give --pattern a regex"
        : null;
  }

  @Override
  boolean scan() {
    int start = position();
    shifted = false;
    return (virtualHost() && login()) || (moveTo(start) && login());
  }

  /** A client may be written the same way, but is followed by a dash or by one field less. */
  private boolean virtualHost() {
    int start = position();
    if (!((hostAndPort() || (moveTo(start) && hostName())) && take(' '))) {
      return false;
    }
    int after = position();
    return !take(NO_VALUE) && addressAndIdent() && !take('[') && moveTo(after);
  }

  private boolean hostAndPort() {
    boolean host = take('[') ? takeRun(IN_BRACKETS) && take(']') : takeRun(IN_HOST);
    return host && take(':') && takeRun(DIGIT);
  }

  private boolean hostName() {
    takeRun(IN_IPV4); // A name may begin like an address, but has more.
    return takeRun(IN_HOST);
  }

  private boolean addressAndIdent() {
    return takeRun(NOT_SPACE, IP) && take(' ') && takeRun(NOT_SPACE) && take(' ');
  }

  private boolean login() {
    if (!addressAndIdent()) {
      return false;
    }
    int afterIdent = position();
    int start = afterIdent;
    while (take(NO_VALUE) && !take('[')) { // Further fields that are empty do no harm.
      start = position();
    }
    if (!(moveTo(start) && userAndRequest())) {
      return false;
    }
    // Next to no server asks for an ident. So where a dash comes later, that is the ident.
    shifted = !(moveTo(end(IP) + 1) && take(NO_VALUE)) && hasDash(afterIdent - 1, end(USER));
    return true;
  }

  private boolean hasDash(int from, int to) {
    for (int at = from; at + NO_VALUE.length() < to; at++) {
      if (moveTo(at) && take(' ') && take(NO_VALUE)) {
        return true;
      }
    }
    return false;
  }

  private boolean userAndRequest() {
    int start = position();
    if (take(EMPTY_USER) && request()) {
      return mark(USER, start, start);
    }
    for (int after = start + 1; after < lineEnd(); after++) {
      if (moveTo(after) && request()) {
        return mark(USER, start, after);
      }
    }
    return false;
  }

  /** All that follows the user. */
  private boolean request() {
    if (!(take(' ') && take('[') && takeRun(IN_BRACKETS, TIME) && take("] \""))) {
      return false;
    }
    takeRun(UNESCAPED);
    while (take('\\') && position() < lineEnd()) {
      moveTo(position() + 1);
      takeRun(UNESCAPED);
    }
    if (!take("\" ")) {
      return false;
    }
    int status = position();
    return take(DIGIT, 3) && mark(STATUS, status, position());
  }
}
