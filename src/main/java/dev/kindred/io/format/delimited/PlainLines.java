package dev.kindred.io.format.delimited;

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
  private static final int MARKS_AT_ONCE = 8 << 10;

  private final Dialect dialect;
  private final int[] slotOfCell;
  private final RepeatedHeaders headers;
  private final LineBuffer lines;
  private final int[] fences;
  private final LocatedRows rows;
  private final Marks marks;

  // The marks from `nextMark` on are still to be looked at, unless the buffer has been read into.
  private int nextMark;
  private long readsWhenMarked = -1;

  PlainLines(Dialect dialect, int[] slotOfCell, RepeatedHeaders headers, LineBuffer lines) {
    this.dialect = dialect;
    this.slotOfCell = slotOfCell;
    this.headers = headers;
    this.lines = lines;
    marks = new Marks(2 * lines.window(), dialect.delimiter());
    fences = new int[2 * Math.min(marks.capacity(), MARKS_AT_ONCE) + 2]; // No mark makes over two.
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
    while (nextMark < marks.count() && marks.get(nextMark) < from) {
      nextMark++;
    }
    if (readsWhenMarked != lines.reads() || nextMark == marks.count()) {
      marks.find(lines.bytes(), from, Math.min(lines.limit(), marks.capacity()));
      nextMark = 0;
      readsWhenMarked = lines.reads();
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
    int end = Math.min(marks.count(), nextMark + MARKS_AT_ONCE);
    for (int mark = nextMark; mark < end; mark++) {
      int at = marks.get(mark);
      int found = text[at];
      if (found == delimiter) {
        fences[++fence] = at;
      } else if (found == '\n') {
        if (++fence - first != cells
            || !(RepeatedHeaders.beginsWithNumber(text, fences[first + addressCell] + 1, at)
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

  /** Returns the first IP column's cell, which shows soonest that a line is data, or else 0. */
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
    for (int mark = opening + 1; mark < marks.count(); mark++) {
      int at = marks.get(mark);
      if (text[at] == '"' && text[at + 1] == '"' && !wanted) {
        mark++;
      } else if (text[at] == '"') {
        boolean endsCell =
            text[at + 1] == dialect.delimiter() || LineBuffer.isLineEnd(text[at + 1]);
        return endsCell && !holdsEscape(text, marks.get(opening), at) ? mark : -1;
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
}
