package dev.kindred.io.format;

import java.io.IOException;

/** Reads a format in which every line is a row. */
abstract class LineReader implements RowReader {
  private final Lines lines;

  LineReader(Lines lines) {
    this.lines = lines;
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
    return lines.position();
  }

  @Override
  public final void close() throws IOException {
    lines.close();
  }
}
