package dev.kindred.io.format.text;

import dev.kindred.io.row.LocatedRows;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import java.io.IOException;

/**
 * Reads a format whose rows are lines. A subclass parses one row at a time. It may also have a fast
 * path, which locates the cells of many plain lines at once and stops in front of any other line.
 * That line is parsed, and then the fast path goes on.
 */
public abstract class LineReader implements RowReader {
  protected final LineBuffer lines;
  private final TextRange range;
  private long linesBeforeRange = -1;

  // The last row began on the line after these, or is among the located rows that did.
  private long linesBefore;

  protected LineReader(TextRange range) throws IOException {
    this.range = range;
    lines = new LineBuffer(range);
  }

  /** Consumes the next row's lines into an empty row. Returns false if they were no row. */
  protected abstract boolean parse(Row row) throws IOException;

  /** Fills {@link #ahead} with the plain lines that come next, and consumes them. */
  protected void locate(Row row) {}

  @Override
  public final boolean next(Row row) throws IOException {
    LocatedRows located = ahead();
    while (located == null || located.left() == 0) {
      if (!lines.hasLine()) {
        return false;
      }
      linesBefore = lines.linesRead();
      locate(row);
      if ((located == null || located.left() == 0) && parseUnlessDropped(row)) {
        return true;
      }
    }
    located.take(row);
    return true;
  }

  @Override
  public final String position() throws IOException {
    if (linesBeforeRange < 0) {
      range.extent().checkIntact();
      linesBeforeRange = range.linesBefore();
    }
    LocatedRows located = ahead();
    int inBatch = located == null ? 1 : Math.max(located.taken(), 1);
    return "line " + (linesBeforeRange + linesBefore + inBatch);
  }

  @Override
  public final void close() throws IOException {
    lines.close();
  }

  private boolean parseUnlessDropped(Row row) throws IOException {
    row.clear();
    if (!lines.isAtDroppedLine()) {
      return parse(row);
    }
    lines.consumeLine(lines.position());
    row.setFault(Row.TOO_LARGE);
    return true;
  }
}
