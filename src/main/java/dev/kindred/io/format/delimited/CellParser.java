package dev.kindred.io.format.delimited;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.io.format.text.LineBuffer;
import dev.kindred.io.format.text.TextRange;
import java.util.ArrayList;
import java.util.List;

/**
 * Goes through the cells of one row of delimited UTF-8. It alone defines the quoting rules, which
 * are those of RFC 4180, except that a quote inside an unquoted cell is an ordinary character and
 * that spaces may follow a closing quote.
 *
 * <p>No CSV library works on bytes in place, stops at a row's end, and goes on after a malformed
 * row, all of which the fast path needs in order to hand over a single row.
 */
final class CellParser {
  private final Dialect dialect;
  private final byte[] delimiter;
  private final Slice cell = new Slice();
  private final Bytes unescaped = new Bytes();

  private byte[] text = {};
  private int at;
  private int limit;
  private boolean ended;
  private int lines;
  private boolean quoteIsOpen;
  private boolean quoteIsTooLong;
  private boolean textAfterQuote;

  CellParser(Dialect dialect) {
    this.dialect = dialect;
    delimiter = String.valueOf(dialect.delimiter()).getBytes(UTF_8);
  }

  /** Begins the row at {@code from}. The text has a whole line end just before {@code to}. */
  void begin(byte[] buffer, int from, int to) {
    text = buffer;
    at = from;
    while (text[at] == 0 && delimiter[0] != 0) { // A crash can leave NULs between rows.
      at++;
    }
    limit = to;
    lines = 0;
    ended = false;
    quoteIsOpen = false;
    quoteIsTooLong = false;
    textAfterQuote = false;
  }

  /** Moves to the next cell, or returns false after the last. */
  boolean next() {
    if (ended) {
      return false;
    }
    boolean quoted = dialect.quotes() && text[at] == '"';
    if (quoted) {
      readQuoted();
      if (ended) {
        return true;
      }
    }
    int from = at;
    int to = endOfCell(from);
    if (quoted) {
      textAfterQuote |= !LineBuffer.isBlank(text, from, to);
    } else {
      cell.set(text, from, to - from);
    }
    ended = LineBuffer.isLineEnd(text[to]);
    lines += ended ? 1 : 0;
    at = ended ? LineBuffer.afterLineEnd(text, to) : to + delimiter.length;
    return true;
  }

  Slice cell() {
    return cell;
  }

  /** Reads all the cells that are left, without the spaces around them. */
  List<String> rest() {
    List<String> cells = new ArrayList<>();
    while (next()) {
      cells.add(cell.toString().strip());
    }
    return cells;
  }

  /** Returns the position after what has been read. */
  int position() {
    return at;
  }

  /** Returns the number of line ends that have been read. */
  int lines() {
    return lines;
  }

  /** Says whether the text ended inside quotes. */
  boolean quoteIsOpen() {
    return quoteIsOpen;
  }

  /** Says whether a cell broke the limit of {@link TextRange#LONGEST_QUOTED_LINES}. */
  boolean quoteIsTooLong() {
    return quoteIsTooLong;
  }

  boolean hasTextAfterQuote() {
    return textAfterQuote;
  }

  private int endOfCell(int from) {
    for (int to = from; ; to++) {
      int found = text[to];
      if (LineBuffer.isLineEnd(found) || (found == delimiter[0] && isWholeDelimiter(to))) {
        return to;
      }
    }
  }

  private boolean isWholeDelimiter(int from) {
    int matched = 1;
    while (matched < delimiter.length && text[from + matched] == delimiter[matched]) {
      matched++;
    }
    return matched == delimiter.length;
  }

  private void readQuoted() {
    int opening = at;
    int escape = dialect.escape();
    int uncopied = opening + 1;
    int to = uncopied;
    unescaped.clear();
    for (; to < limit; to++) {
      int found = text[to];
      if (found == '"' || found == escape) {
        if (text[to + 1] == '"' || text[to + 1] == found) {
          unescaped.put(text, uncopied, to - uncopied);
          uncopied = ++to;
        } else if (found == '"') {
          break;
        }
      } else if (found == '\n' || (found == '\r' && text[to + 1] != '\n')) {
        lines++;
        quoteIsTooLong |= to - opening > TextRange.LONGEST_QUOTED_LINES;
      }
    }
    cell.set(text, uncopied, to - uncopied);
    if (uncopied > opening + 1) {
      unescaped.put(cell);
      unescaped.view(0, cell);
    }
    quoteIsOpen = to == limit;
    ended = quoteIsOpen;
    at = Math.min(to + 1, limit);
  }
}
