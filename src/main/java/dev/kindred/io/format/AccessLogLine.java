package dev.kindred.io.format;

/**
 * A web server's line in the common or the combined format, perhaps after a virtual host: {@code
 * HOST:PORT IP IDENT USER [TIME] "REQUEST" STATUS}. A user name may hold spaces and brackets.
 */
final class AccessLogLine extends ScannedLine {
  private static final int IP = 0;
  private static final int USER = 1;
  private static final int TIME = 2;
  private static final int STATUS = 3;

  private static final String EMPTY_USER = "\"\"";
  private static final boolean[] IN_HOST = setOf("[\\w.-]");
  private static final boolean[] IN_TIME = setOf("[^\\]]");
  private static final boolean[] UNESCAPED = setOf("[^\"\\\\]");

  AccessLogLine() {
    super("ip", "user", "time", "status");
  }

  @Override
  boolean scan() {
    int start = position();
    return (virtualHost() && login()) || (moveTo(start) && login());
  }

  /** It looks like an address with a port, and is told from one by the further field. */
  private boolean virtualHost() {
    if (!(takeRun(IN_HOST) && take(':') && takeRun(DIGIT) && take(' '))) {
      return false;
    }
    int after = position();
    return addressAndIdent() && !take('[') && moveTo(after);
  }

  private boolean addressAndIdent() {
    return takeRun(NOT_SPACE, IP) && take(' ') && takeRun(NOT_SPACE) && take(' ');
  }

  private boolean login() {
    if (!addressAndIdent()) {
      return false;
    }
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
    if (!(take(' ') && take('[') && takeRun(IN_TIME, TIME) && take("] \""))) {
      return false;
    }
    takeRun(UNESCAPED);
    while (take('\\') && position() < lineEnd()) {
      moveTo(position() + 1);
      takeRun(UNESCAPED);
    }
    int status = position() + 2;
    return take("\" ") && take(DIGIT, 3) && mark(STATUS, status, position());
  }
}
