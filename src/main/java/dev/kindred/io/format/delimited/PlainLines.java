package dev.kindred.io.format.delimited;

import dev.kindred.bytes.Words;
import dev.kindred.io.format.text.LineBuffer;
import dev.kindred.io.row.LocatedRows;
import dev.kindred.io.row.Row;
import java.util.Arrays;

/**
 * The fast path of delimited text, which locates the cells of plain lines without copying them. A
 * line is plain if it has as many cells as the header, has quotes only around whole cells, and has
 * no line break in a cell, nor an escape in a wanted one.
 */
final class PlainLines {
  private final Dialect dialect;
  private final int[] slotOfCell;
  private final RepeatedHeaders headers;
  private final LineBuffer lines;
  private final int[] fences;
  private final LocatedRows rows;

  // The marks are the positions of every delimiter, quote and line end, and of some other
  // characters. marks[nextMark..markCount) are still to be looked at.
  private final int[] marks;
  private int nextMark;
  private int markCount;
  private long markedAt = -1;

  PlainLines(Dialect dialect, int[] slotOfCell, RepeatedHeaders headers, LineBuffer lines) {
    this.dialect = dialect;
    this.slotOfCell = slotOfCell;
    this.headers = headers;
    this.lines = lines;
    marks = new int[2 * lines.window() + 2 * Long.SIZE];
    fences = new int[2 * marks.length];
    int[] cellOfSlot = new int[Arrays.stream(slotOfCell).max().orElse(-1) + 1];
    Arrays.fill(cellOfSlot, -1);
    for (int cell = 0; cell < slotOfCell.length; cell++) {
      if (slotOfCell[cell] >= 0) {
        cellOfSlot[slotOfCell[cell]] = cell;
      }
    }
    rows = new LocatedRows(fences, slotOfCell.length + 1, cellOfSlot, dialect.quotes());
  }

  LocatedRows rows() {
    return rows;
  }

  /** Locates and consumes the next lines, up to one that is not plain. */
  void locate(Row row) {
    int from = lines.position();
    while (nextMark < markCount && marks[nextMark] < from) {
      nextMark++;
    }
    if (markedAt != lines.reads() || nextMark == markCount) {
      int to = Math.min(lines.limit(), from + 2 * lines.window());
      markCount = findMarks(lines.bytes(), from, to, dialect.delimiter(), marks);
      nextMark = 0;
      markedAt = lines.reads();
    }
    int count = findFences(lines.bytes(), from, row);
    rows.reset(lines.bytes(), count);
    lines.consume(fences[count * (slotOfCell.length + 1)] + 1, count);
  }

  /** Writes the fences of the plain lines and the first of the next, and counts the lines. */
  private int findFences(byte[] text, int from, Row row) {
    int delimiter = dialect.delimiter();
    int cells = slotOfCell.length;
    int addressCell = addressCell(row);
    int first = 0;
    int fence = 0;
    fences[0] = from - 1;
    for (int mark = nextMark; mark < markCount; mark++) {
      int at = marks[mark];
      int found = text[at];
      if (found == delimiter) {
        fences[++fence] = at;
      } else if (found == '\n') {
        if (++fence - first != cells
            || !(headers.isSurelyData(text, fences[first + addressCell] + 1, at)
                || isData(text, fences[first] + 1, at, row))) {
          break;
        }
        fences[fence] = text[at - 1] == '\r' ? at - 1 : at;
        first = ++fence;
        fences[first] = at;
      } else if (found == '"' && dialect.quotes()) {
        boolean opensCell = at == fences[fence] + 1 && fence - first < cells;
        mark = opensCell ? closingMark(text, mark, slotOfCell[fence - first] >= 0) : -1;
        if (mark < 0) {
          break;
        }
      } else if (found == '\r' && text[at + 1] != '\n') {
        break;
      }
    }
    return first / (cells + 1);
  }

  /** Returns the first IP column's cell, whose digits show soonest that a line is data, or 0. */
  private int addressCell(Row row) {
    for (int cell = 0; cell < slotOfCell.length; cell++) {
      if (slotOfCell[cell] >= 0 && row.holdsAddresses(slotOfCell[cell])) {
        return cell;
      }
    }
    return 0;
  }

  /** Says whether a line is neither blank nor a header. */
  private boolean isData(byte[] text, int from, int lineFeed, Row row) {
    int at = from;
    while (at < lineFeed
        && ((text[at] & 0xff) <= ' ' || text[at] == dialect.delimiter() || text[at] == '"')) {
      at++;
    }
    return at < lineFeed
        && headers.kindOf(text, from, lineFeed + 1, row) == RepeatedHeaders.Kind.DATA;
  }

  /** Returns the mark of the quote that closes a plain cell, or -1 if the cell is not plain. */
  private int closingMark(byte[] text, int opening, boolean wanted) {
    for (int mark = opening + 1; mark < markCount; mark++) {
      int at = marks[mark];
      if (text[at] == '"' && text[at + 1] == '"' && !wanted) {
        mark++;
      } else if (text[at] == '"') {
        boolean endsCell =
            text[at + 1] == dialect.delimiter() || LineBuffer.isLineEnd(text[at + 1]);
        return endsCell && !holdsEscape(text, marks[opening], at) ? mark : -1;
      } else if (LineBuffer.isLineEnd(text[at])) {
        break;
      }
    }
    return -1;
  }

  private boolean holdsEscape(byte[] text, int from, int to) {
    for (int at = from; dialect.hasEscapes() && at < to; at++) {
      if (text[at] == dialect.escape()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Finds the marks and returns their number. It writes six at a time and then keeps those that are
   * real, so that it hardly branches.
   */
  private static int findMarks(byte[] text, int from, int to, char delimiter, int[] marks) {
    int count = 0;
    for (int at = from; at < to; at += Long.SIZE) {
      long found =
          marksIn(text, at, delimiter)
              | (marksIn(text, at + Integer.SIZE, delimiter) << Integer.SIZE);
      int end = count + Long.bitCount(found);
      do {
        found = take(take(found, at, marks, count), at, marks, count + 2);
        found = take(found, at, marks, count + 4);
        count += 6;
      } while (found != 0);
      count = end;
    }
    while (count > 0 && marks[count - 1] >= to) {
      count--;
    }
    return count;
  }

  private static long take(long found, int at, int[] marks, int count) {
    marks[count] = at + Long.numberOfTrailingZeros(found);
    long rest = found & (found - 1);
    marks[count + 1] = at + Long.numberOfTrailingZeros(rest);
    return rest & (rest - 1);
  }

  /** Returns a bit for each of 32 bytes. */
  private static long marksIn(byte[] text, int at, char delimiter) {
    return marksIn(Words.get(text, at), delimiter)
        | (marksIn(Words.get(text, at + 8), delimiter) << 8)
        | (marksIn(Words.get(text, at + 16), delimiter) << 16)
        | (marksIn(Words.get(text, at + 24), delimiter) << 24);
  }

  private static long marksIn(long word, char delimiter) {
    return Words.gather(Words.below(word, '#') | Words.equalTo(word, delimiter));
  }
}
