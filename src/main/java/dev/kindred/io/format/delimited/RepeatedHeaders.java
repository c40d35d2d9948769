package dev.kindred.io.format.delimited;

import dev.kindred.bytes.Words;
import dev.kindred.io.format.text.LineBuffer;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.Recognised;
import dev.kindred.io.row.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the headers that lie among the rows of a file that was joined from several. */
final class RepeatedHeaders {
  /** What a line is. */
  enum Kind {
    DATA,
    /** A header in which every wanted column is where it was, and no outcome is new. */
    SAME_COLUMNS,
    OTHER_COLUMNS
  }

  /** The first eight characters of an IPv4 address have at least this many digits. */
  private static final int DIGITS_OF_A_NUMBER = 4;

  private static final long ZEROS = 0x3030303030303030L;
  private static final long TEN_TO_HIGH_BIT = 0x7676767676767676L;

  private final @Nullable ColumnRecogniser recogniser;
  private final int[] slotOfCell;
  private final char delimiter;
  private final List<String> keys;
  private final int[] nameHashes;
  private final long digitsInHeader;
  private final CellParser parser;

  RepeatedHeaders(DelimitedFormat format, int[] slotOfCell) {
    this.slotOfCell = slotOfCell;
    recogniser = format.recogniser();
    delimiter = format.dialect().delimiter();
    keys = keysOf(format.names());
    nameHashes =
        keys.stream().mapToInt(key -> key.chars().reduce(0, RepeatedHeaders::withLetter)).toArray();
    Arrays.sort(nameHashes);
    digitsInHeader = String.join("", keys).chars().filter(Character::isDigit).count();
    parser = new CellParser(format.dialect());
  }

  /**
   * Says whether the cell at {@code from} begins like an address, a time or a long number. No name
   * does, so one such cell shows that its line is data.
   */
  static boolean beginsWithNumber(byte[] text, int from, int lineEnd) {
    int start = text[from] == '"' ? from + 1 : from;
    long word = Words.get(text, start) ^ ZEROS;
    long others = ((word & ~Words.HIGH_BITS) + TEN_TO_HIGH_BIT) | word;
    long digits = ~others & Words.HIGH_BITS & Words.lowBytes(lineEnd - start);
    return (byte) digits != 0 && Long.bitCount(digits) >= DIGITS_OF_A_NUMBER;
  }

  /** Looks at the row {@code text[from..to)}, which includes its line end. */
  Kind kindOf(byte[] text, int from, int to, Row row) {
    if (recogniser == null || !mayBeHeader(text, from, to, row)) {
      return Kind.DATA;
    }
    parser.begin(text, from, to);
    List<String> cells = parser.rest();
    boolean otherDelimiter = cells.size() == 1 && keys.size() > 1;
    List<String> names = otherDelimiter ? List.of(cells.get(0).split("[,;|\t]")) : cells;
    if (!areNames(names, recogniser)) {
      return Kind.DATA;
    }
    List<String> found = keysOf(cells);
    for (int cell = 0; cell < slotOfCell.length; cell++) {
      if (slotOfCell[cell] >= 0
          && (cell >= found.size() || !found.get(cell).equals(keys.get(cell)))) {
        return Kind.OTHER_COLUMNS;
      }
    }
    boolean newOutcome =
        found.stream().filter(key -> !keys.contains(key)).anyMatch(recogniser::isOutcome);
    return newOutcome ? Kind.OTHER_COLUMNS : Kind.SAME_COLUMNS;
  }

  /**
   * Rules out nearly every row without making a string. A header has few digits. It also has one of
   * the first header's names, unless it has another delimiter, or a name where an address belongs.
   */
  private boolean mayBeHeader(byte[] text, int from, int to, Row row) {
    boolean sharesAName = false;
    boolean oneCell = true;
    int digits = 0;
    int hash = 0;
    for (int at = from; at < to; at++) {
      int found = text[at];
      digits += found >= '0' && found <= '9' ? 1 : 0;
      if (digits >= digitsInHeader + DIGITS_OF_A_NUMBER
          || ((at == from || text[at - 1] == delimiter) && beginsWithNumber(text, at, to))) {
        return false;
      }
      boolean endsCell = found == delimiter || LineBuffer.isLineEnd(found);
      oneCell &= found != delimiter;
      sharesAName |= endsCell && Arrays.binarySearch(nameHashes, hash) >= 0;
      hash = endsCell ? 0 : withLetter(hash, found);
    }
    return sharesAName || oneCell || row.holdsAddresses();
  }

  /** Adds a character to a hash of a name's ASCII letters, which ignores their case. */
  private static int withLetter(int hash, int character) {
    int lower = character | ('a' - 'A');
    return lower >= 'a' && lower <= 'z' ? 31 * hash + lower : hash;
  }

  /** One name alone may be a value, as is the role "user" in a list of users. */
  private boolean areNames(List<String> cells, ColumnRecogniser names) {
    List<String> bare = cells.stream().map(RepeatedHeaders::unmarked).toList();
    return keysOf(cells).containsAll(keys)
        || (cells.stream().filter(cell -> !cell.isEmpty()).count() > 1
            && Collections.disjoint(DelimitedSurvey.NEVER_NAMES, cells)
            && names.among(bare) == Recognised.BOTH
            && bare.stream().noneMatch(name -> names.among(List.of(name)) == Recognised.BOTH));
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
