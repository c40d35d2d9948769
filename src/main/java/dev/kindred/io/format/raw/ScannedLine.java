package dev.kindred.io.format.raw;

import dev.kindred.io.row.Row;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A built-in kind of line, which is read by a cursor since a regex takes several times as long. The
 * {@code take} methods move past what they are asked for, or else return false and do not move. A
 * subclass's rules may fail halfway, so whoever tries another moves the cursor back first.
 */
abstract class ScannedLine implements LineMatcher {
  static final boolean[] DIGIT = setOf("\\d");
  static final boolean[] NOT_SPACE = setOf("\\S");

  private final List<String> columns;

  // Column c is text[bounds[2c]..bounds[2c + 1]). The cursor is at most `end`.
  private final int[] bounds;
  private byte[] text = {};
  private int at;
  private int end;

  ScannedLine(String... columns) {
    this.columns = List.of(columns);
    bounds = new int[2 * columns.length];
  }

  /** Returns the bytes of a regex's class, which must treat all beyond ASCII alike. */
  static boolean[] setOf(String regex) {
    Pattern members = Pattern.compile(regex);
    boolean[] set = new boolean[1 << Byte.SIZE];
    for (char c = 0; c < set.length; c++) {
      set[c] = members.matcher(String.valueOf(c)).matches();
    }
    return set;
  }

  /** Reads the line from its start. If it is a login, this has marked every column. */
  abstract boolean scan();

  @Override
  public final List<String> columns() {
    return columns;
  }

  @Override
  public final boolean matches(byte[] line, int from, int to) {
    text = line;
    at = from;
    end = to;
    return scan();
  }

  @Override
  public final void copy(int column, Row row, int slot) {
    row.add(slot, text, bounds[2 * column], end(column) - bounds[2 * column]);
  }

  final int end(int column) {
    return bounds[2 * column + 1];
  }

  final int position() {
    return at;
  }

  final int lineEnd() {
    return end;
  }

  /**
   * Moves the cursor. Like {@link #mark} it returns true, so that it can stand among conditions.
   */
  final boolean moveTo(int position) {
    at = position;
    return true;
  }

  final boolean mark(int column, int from, int to) {
    bounds[2 * column] = from;
    bounds[2 * column + 1] = to;
    return true;
  }

  /** Says whether the cursor lies just behind this character. */
  final boolean isAfter(char last) {
    return at > 0 && text[at - 1] == last;
  }

  final boolean take(char wanted) {
    return at < end && text[at] == wanted && moveTo(at + 1);
  }

  final boolean take(String wanted) {
    int length = wanted.length();
    if (length > end - at) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      if (text[at + i] != (byte) wanted.charAt(i)) {
        return false;
      }
    }
    return moveTo(at + length);
  }

  /** Takes this many characters of a set. */
  final boolean take(boolean[] set, int count) {
    return count <= end - at && endOfRun(set, at + count) == at + count && moveTo(at + count);
  }

  /** Takes all the characters of a set that follow, if there is one. */
  final boolean takeRun(boolean[] set) {
    int after = endOfRun(set, end);
    return after > at && moveTo(after);
  }

  /** Takes a run as a column. */
  final boolean takeRun(boolean[] set, int column) {
    int from = at;
    return takeRun(set) && mark(column, from, at);
  }

  private int endOfRun(boolean[] set, int limit) {
    byte[] line = text;
    int i = at;
    while (i < limit && set[line[i] & 0xff]) {
      i++;
    }
    return i;
  }
}
