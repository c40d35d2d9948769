package dev.kindred.io.format;

import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import java.io.IOException;
import java.util.List;

/** One JSON object a line. A broken line is one malformed row. */
record JsonLinesFormat(TextEncoding encoding) implements Format {
  @Override
  public String name() {
    return "JSON Lines";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    ColumnTree columns = ColumnTree.of(wanted);
    return new LineReader(extent, encoding) {
      @Override
      void parse(char[] text, int from, int length, Row row) throws IOException {
        Json.readWhole(text, from, length, columns, row);
      }
    };
  }

  @Override
  public boolean isSplittable() {
    return encoding.isAsciiCompatible();
  }

  @Override
  public double density() {
    return 0.6;
  }
}
