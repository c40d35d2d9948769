package dev.kindred.io.format;

import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import java.io.IOException;

/** Reads a format in which every line is a row. */
abstract class LineReader implements RowReader {
  private final TextRange range;
  private final Lines lines;

  LineReader(Extent extent, TextEncoding encoding) throws IOException {
    range = TextRange.ofLines(extent, encoding);
    lines = new Lines(encoding.decode(range.open()));
  }

  abstract void parse(char[] text, int from, int length, Row row) throws IOException;

  @Override
  public final boolean next(Row row) throws IOException {
    if (!lines.nextLine()) {
      return false;
    }
    row.clear();
    if (lines.wasDropped()) {
      row.setFault(Row.TOO_LARGE);
    } else {
      parse(lines.chars(), lines.from(), lines.length(), row);
    }
    return true;
  }

  @Override
  public final String position() throws IOException {
    return range.position(lines.number());
  }

  @Override
  public final void close() throws IOException {
    lines.close();
  }
}
