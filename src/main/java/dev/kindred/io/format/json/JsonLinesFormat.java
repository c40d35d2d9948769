package dev.kindred.io.format.json;

import dev.kindred.io.format.text.LineBuffer;
import dev.kindred.io.format.text.SingleLineReader;
import dev.kindred.io.format.text.TextEncoding;
import dev.kindred.io.format.text.TextRange;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.LocatedRows;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Utf8;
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
    return new Rows(TextRange.ofLines(extent, encoding), new JsonScanner(wanted));
  }

  @Override
  public boolean isSplittable() {
    return encoding.isAsciiCompatible();
  }

  @Override
  public double density() {
    return 0.6;
  }

  private static final class Rows extends SingleLineReader {
    private final JsonScanner scanner;

    Rows(TextRange range, JsonScanner scanner) throws IOException {
      super(range);
      this.scanner = scanner;
    }

    @Override
    public LocatedRows ahead() {
      return scanner.rows();
    }

    @Override
    protected void locate(Row row) {
      byte[] text = lines.bytes();
      int count = 0;
      for (; count < JsonScanner.BATCH_ROWS && lines.position() < lines.limit(); count++) {
        int end = scanner.scan(text, lines.position(), lines.limit(), count);
        if (end == JsonValues.NO_MATCH || !LineBuffer.isLineEnd(text[end])) {
          break;
        }
        scanner.accept(text);
        lines.consumeLine(end);
      }
      scanner.rows().reset(text, count);
    }

    @Override
    protected boolean parseLine(byte[] text, int from, int to, Row row) throws IOException {
      scanner.learn(text, from, to);
      String line = Utf8.decode(text, from, to);
      // Where files were joined, each may begin with a byte-order mark.
      Json.readWhole(line.startsWith("\ufeff") ? line.substring(1) : line, scanner.columns(), row);
      return true;
    }
  }
}
