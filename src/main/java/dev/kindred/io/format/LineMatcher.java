package dev.kindred.io.format;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a login in one line of a raw log after another. */
interface LineMatcher {
  /** Takes what {@code --pattern} does, and fails if that is no name and no fit regex. */
  static LineMatcher of(String pattern) {
    return switch (pattern) {
      case "sshd" -> new SshdLine();
      case "access-log" -> new AccessLogLine();
      default -> new RegexLine(pattern);
    };
  }

  List<String> columns();

  /** Says whether {@code text[from..to)} is a login. */
  boolean matches(char[] text, int from, int to);

  /** Says why the last line is malformed, or returns null. */
  default @Nullable String fault() {
    return null;
  }

  /** Returns where a column of that login starts in the text. One that it lacks is empty. */
  int start(int column);

  int end(int column);
}
