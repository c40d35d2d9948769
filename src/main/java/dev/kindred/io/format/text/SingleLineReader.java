package dev.kindred.io.format.text;

import dev.kindred.io.row.Row;
import java.io.IOException;

/** Reads a format in which no row takes more than one line. Blank lines are skipped. */
public abstract class SingleLineReader extends LineReader {
  protected SingleLineReader(TextRange range) throws IOException {
    super(range);
  }

  /** Reads the line {@code text[from..to)} into an empty row. Returns false if it is no row. */
  protected abstract boolean parseLine(byte[] text, int from, int to, Row row) throws IOException;

  @Override
  protected final boolean parse(Row row) throws IOException {
    int from = lines.position();
    int to = lines.lineEnd();
    lines.consumeLine(to);
    return !LineBuffer.isBlank(lines.bytes(), from, to) && parseLine(lines.bytes(), from, to, row);
  }
}
