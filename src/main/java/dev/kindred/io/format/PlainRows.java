package dev.kindred.io.format;

import dev.kindred.kernel.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads delimited UTF-8 for as long as its lines need no parsing: they have no quote, and as many
 * cells as the header. Such cells are used where they lie, never decoded or copied. At the first
 * line of any other kind, {@link DelimitedReader} takes over for good, so it alone knows the rules.
 */
final class PlainRows implements RowReader {
  private static final int WINDOW = 32 << 10;

  private final DelimitedFormat format;
  private final TextRange range;
  private final InputStream in;
  private final int[] slotOfCell;
  private final long firstLine;
  private @Nullable RowReader parser;

  // window[position..filled) is unread. marks[nextMark..markCount) are the positions in it of every
  // delimiter, quote and line end, and of some other characters.
  private final byte[] window = new byte[WINDOW + Long.SIZE];
  private final int[] marks = new int[WINDOW + Long.SIZE];
  private int position;
  private int filled;
  private int nextMark;
  private int markCount;
  private long linesRead;

  PlainRows(DelimitedFormat format, TextRange range, InputStream in, int[] slotOfCell) {
    this.format = format;
    this.range = range;
    this.in = in;
    this.slotOfCell = slotOfCell;
    firstLine = format.firstLineOf(range);
    if (!format.encoding().charset().equals("UTF-8")
        || format.delimiter() >= 0x80
        || slotOfCell.length == 0) {
      handOver();
    }
  }

  @Override
  public boolean next(Row row) throws IOException {
    while (parser == null) {
      if (!readLine(row) && !(refill() && readLine(row))) {
        handOver();
      } else if (linesRead >= firstLine) {
        return true;
      }
    }
    return parser.next(row);
  }

  @Override
  public String position() throws IOException {
    return parser == null ? range.position(linesRead) : parser.position();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  /** Returns false, having consumed nothing, unless a plain line lies whole in the window. */
  private boolean readLine(Row row) {
    row.clear(window);
    int delimiter = format.delimiter();
    int start = position;
    int cell = 0;
    boolean blank = true;
    for (int mark = nextMark; mark < markCount; mark++) {
      int at = marks[mark];
      int found = window[at];
      if (found == delimiter || found == '\n' || found == '\r') {
        blank &= at == start || (window[start] & 0xff) <= ' ';
        if (slotOfCell[cell] >= 0) {
          row.set(slotOfCell[cell], start, at);
        }
        start = at + 1;
        if (++cell == slotOfCell.length || found != delimiter) {
          return cell == slotOfCell.length && !blank && endLine(mark);
        }
      } else if (found == '"' && format.quotes()) {
        return false;
      }
    }
    return false;
  }

  private boolean endLine(int mark) {
    int at = marks[mark];
    int returns = window[at] == '\r' && at + 1 < filled ? 1 : 0;
    if (window[at + returns] != '\n') {
      return false;
    }
    position = at + returns + 1;
    nextMark = mark + returns + 1;
    linesRead++;
    return true;
  }

  private boolean refill() throws IOException {
    int left = filled - position;
    System.arraycopy(window, position, window, 0, left);
    position = 0;
    filled = left + in.readNBytes(window, left, WINDOW - left);
    nextMark = 0;
    markCount = findMarks(window, filled, format.delimiter(), marks);
    while (markCount > 0 && marks[markCount - 1] >= filled) {
      markCount--;
    }
    return filled > left;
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
        new SequenceInputStream(new ByteArrayInputStream(window, position, filled - position), in);
    parser = new DelimitedReader(format, range, rest, linesRead, slotOfCell);
  }
}
