package dev.kindred.io.format.delimited;

import dev.kindred.bytes.Words;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.Recognised;
import dev.kindred.io.row.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the headers that lie among the rows of a file that was joined from several. */
final class RepeatedHeaders {
  /** What a line is. */
  enum Kind {
    DATA,
    /** A header in which every wanted column is where it was. */
    SAME_COLUMNS,
    OTHER_COLUMNS
  }

  /** Every IPv4 address has more digits, so most rows are known to be data after a few bytes. */
  private static final int MOST_FURTHER_DIGITS = 3;

  private static final long ZEROS = 0x3030303030303030L;
  private static final long BELOW_TEN = 0x7676767676767676L;

  private final @Nullable ColumnRecogniser recogniser;
  private final int[] slotOfCell;
  private final List<String> keys;
  private final int mostDigits;
  private final CellParser parser;

  RepeatedHeaders(DelimitedFormat format, int[] slotOfCell) {
    this.slotOfCell = slotOfCell;
    recogniser = format.recogniser();
    keys = keysOf(format.names());
    parser = new CellParser(format.dialect());
    long digits = String.join("", keys).chars().filter(Character::isDigit).count();
    mostDigits = recogniser == null ? 0 : (int) digits + MOST_FURTHER_DIGITS;
  }

  /** Says whether some part of a line has more digits than a header or a blank line could. */
  boolean isSurelyData(byte[] text, int from, int to) {
    int digits = 0;
    for (int at = from; at < to; at += Long.BYTES) {
      long word = Words.get(text, at) ^ ZEROS;
      long others = ((word & ~Words.HIGH_BITS) + BELOW_TEN) | word;
      digits += Long.bitCount(~others & Words.HIGH_BITS & Words.lowBytes(to - at));
      if (digits > mostDigits) {
        return true;
      }
    }
    return false;
  }

  /** Looks at the row {@code text[from..to)}, which includes its line end. */
  Kind kindOf(byte[] text, int from, int to, Row row) {
    if (recogniser == null || isSurelyData(text, from, to)) {
      return Kind.DATA;
    }
    parser.begin(text, from, to);
    List<String> cells = parser.rest();
    boolean otherDelimiter = cells.size() == 1 && keys.size() > 1;
    List<String> names = otherDelimiter ? List.of(cells.get(0).split("[,;|\t]")) : cells;
    if (!areNames(names, recogniser, row)) {
      return Kind.DATA;
    }
    List<String> found = keysOf(cells);
    for (int cell = 0; cell < slotOfCell.length; cell++) {
      if (slotOfCell[cell] >= 0
          && (cell >= found.size() || !found.get(cell).equals(keys.get(cell)))) {
        return Kind.OTHER_COLUMNS;
      }
    }
    return Kind.SAME_COLUMNS;
  }

  /** The recogniser is slow, so it is asked only where the row may well be a header. */
  private boolean areNames(List<String> cells, ColumnRecogniser names, Row row) {
    List<String> found = keysOf(cells);
    if (found.containsAll(keys)) {
      return true;
    }
    boolean likely =
        !Collections.disjoint(found, keys)
            || (row.holdsAddresses() && Collections.disjoint(cells, DelimitedSurvey.NEVER_NAMES));
    return likely
        && found.stream().filter(key -> !key.isEmpty()).count() > 1
        && names.among(cells.stream().map(RepeatedHeaders::unmarked).toList()) == Recognised.BOTH;
  }

  /** A joined file's byte-order mark lies in front of its first name, and of that name's quote. */
  private static String unmarked(String name) {
    return name.replace("\ufeff", "").replace("\"", "");
  }

  /** Returns the names in lower case, with only their letters and digits. */
  private static List<String> keysOf(List<String> names) {
    List<String> keys = new ArrayList<>();
    for (String name : names) {
      var key = new StringBuilder();
      for (int i = 0; i < name.length(); i++) {
        if (Character.isLetterOrDigit(name.charAt(i))) {
          key.append(Character.toLowerCase(name.charAt(i)));
        }
      }
      keys.add(key.toString());
    }
    return keys;
  }
}
