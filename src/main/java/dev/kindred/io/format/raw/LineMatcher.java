package dev.kindred.io.format.raw;

import dev.kindred.io.row.Row;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a login in one line of a raw log after another. */
interface LineMatcher {
  /** Takes what {@code --pattern} does, and fails if that is neither a name nor a usable regex. */
  static LineMatcher of(String pattern) {
    return switch (pattern) {
      case "sshd" -> new SshdLine();
      case "access-log" -> new AccessLogLine();
      default -> new RegexLine(pattern);
    };
  }

  List<String> columns();

  /** Says whether {@code text[from..to)} is a login. */
  boolean matches(byte[] text, int from, int to) throws IOException;

  /** Says why the last line is malformed, or returns null. */
  default @Nullable String fault() {
    return null;
  }

  /** Copies a column of that login into a row. One that it lacks is empty. */
  void copy(int column, Row row, int slot);
}
