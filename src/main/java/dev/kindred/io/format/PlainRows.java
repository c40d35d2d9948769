package dev.kindred.io.format;

import dev.kindred.bytes.Words;
import dev.kindred.io.row.LocatedRows;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads delimited UTF-8 for as long as its lines need no parsing: they have as many cells as the
 * header, and quotes only around whole cells with no quote or line break in them. Such cells are
 * used where they lie, never decoded or copied. At the first line of any other kind, {@link
 * DelimitedReader} takes over for good, so it alone knows the rules.
 */
final class PlainRows implements RowReader {
  private static final int WINDOW = 32 << 10;

  private final DelimitedFormat format;
  private final TextRange range;
  private final InputStream in;
  private final int[] slotOfCell;
  private final long firstLine;
  private @Nullable RowReader parser;

  // window[0..located) holds `rows`, and window[located..filled) is unread. `marks` is for the
  // positions in it of every delimiter, quote and line end, and of some other characters.

  private final byte[] window = new byte[WINDOW + Long.SIZE];
  private final int[] marks = new int[WINDOW + Long.SIZE];
  private final LocatedRows rows;
  private int located;
  private int filled;
  private long linesBefore;

  PlainRows(DelimitedFormat format, TextRange range, InputStream in, int[] slotOfCell) {
    this.format = format;
    this.range = range;
    this.in = in;
    this.slotOfCell = slotOfCell;
    firstLine = format.firstLineOf(range);
    rows = new LocatedRows(window, slotOfCell, format.quotes());
    if (!format.encoding().charset().equals("UTF-8")
        || format.delimiter() >= 0x80
        || slotOfCell.length == 0) {
      handOver();
    }
  }

  @Override
  public boolean next(Row row) throws IOException {
    while (parser == null) {
      if (rows.left() > 0) {
        rows.take(row);
        return true;
      }
      refill();
      if (rows.count == 0) {
        handOver();
      }
    }
    return parser.next(row);
  }

  @Override
  public @Nullable LocatedRows ahead() {
    return parser == null ? rows : null;
  }

  @Override
  public String position() throws IOException {
    return parser == null ? range.position(linesBefore + rows.taken) : parser.position();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void refill() throws IOException {
    int left = filled - located;
    System.arraycopy(window, located, window, 0, left);
    filled = left + in.readNBytes(window, left, WINDOW - left);
    int markCount = findMarks(window, filled, format.delimiter(), marks);
    while (markCount > 0 && marks[markCount - 1] >= filled) {
      markCount--;
    }
    linesBefore += rows.count;
    rows.count = locate(markCount);
    rows.taken = (int) Math.max(Math.min(firstLine - 1 - linesBefore, rows.count), 0);
    located = rows.fences[rows.count * rows.stride] + 1;
  }

  /** Finds the cells of the window's lines, up to one that is not plain, and counts the lines. */
  private int locate(int markCount) {
    byte[] text = window;
    int[] fences = rows.fences;
    int delimiter = format.delimiter();
    int cells = slotOfCell.length;
    int first = 0;
    int fence = 0;
    fences[0] = -1;
    for (int mark = 0; mark < markCount; mark++) {
      int at = marks[mark];
      int found = text[at];
      if (found == delimiter) {
        fences[++fence] = at;
      } else if (found == '\n') {
        if (++fence - first != cells || isBlank(fences[first] + 1, at, delimiter)) {
          break;
        }
        fences[fence] = text[at - 1] == '\r' ? at - 1 : at;
        first = ++fence;
        fences[first] = at;
      } else if (found == '"' && format.quotes()) {
        int closing = at == fences[fence] + 1 ? closingMark(mark, markCount) : -1;
        if (closing < 0) {
          break;
        }
        mark = closing;
      } else if (found == '\r' && text[at + 1] != '\n') {
        break;
      }
    }
    return first / rows.stride;
  }

  /** Returns the mark of the next quote if it ends its cell on this line, and else -1. */
  private int closingMark(int opening, int markCount) {
    for (int mark = opening + 1; mark < markCount; mark++) {
      int found = window[marks[mark]];
      if (found == '"') {
        int next = window[marks[mark] + 1];
        return next == format.delimiter() || isLineEnd(next) ? mark : -1;
      }
      if (isLineEnd(found)) {
        break;
      }
    }
    return -1;
  }

  private static boolean isLineEnd(int character) {
    return character == '\n' || character == '\r';
  }

  private boolean isBlank(int from, int to, int delimiter) {
    int at = from;
    while (at < to
        && ((window[at] & 0xff) <= ' ' || window[at] == delimiter || window[at] == '"')) {
      at++;
    }
    return at == to;
  }

  /** Writes positions six at a time and keeps those that are real, so it hardly branches. */
  private static int findMarks(byte[] text, int length, char delimiter, int[] marks) {
    int count = 0;
    for (int at = 0; at < length; at += Long.SIZE) {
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

  private void handOver() {
    var rest =
        new SequenceInputStream(new ByteArrayInputStream(window, located, filled - located), in);
    parser = new DelimitedReader(format, range, rest, linesBefore, slotOfCell);
  }
}
