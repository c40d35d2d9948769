package dev.kindred.io.format;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.RecordType;
import dev.kindred.address.AddressSniffer;
import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Takes FastCSV's cells straight from its buffer, and copies only the wanted ones. */
final class DelimitedReader extends CsvCallbackHandler<Row> implements RowReader {
  private static final String UNCLOSED =
      "a quote is never closed. If quotes are ordinary characters in this file, give --no-quotes";

  private final TextRange range;
  private final char delimiter;
  private final long linesRead;
  private final Lines lines;
  private final long firstLine;
  private final int[] slotOfCell;
  private final Iterator<Row> parser;
  private final Slice view = new Slice();
  private final AddressSniffer addresses = new AddressSniffer();

  private Row row = new Row(0, -1);
  private long line;
  private int cells;
  private long chars;
  private boolean blank;

  /** Reads {@code in}, which is what is left of the range after {@code linesRead} lines. */
  DelimitedReader(
      DelimitedFormat format, TextRange range, InputStream in, long linesRead, int[] slotOfCell) {
    this.range = range;
    delimiter = format.delimiter();
    this.linesRead = linesRead;
    this.slotOfCell = slotOfCell;
    lines = new Lines(format.encoding().decode(in));
    firstLine = format.firstLineOf(range);

    parser =
        DelimitedFormat.parser(format.delimiter(), format.quotes()).build(this, lines).iterator();
  }

  @Override
  public boolean next(Row into) throws IOException {
    if (row != into) { // As in Slice.set.
      row = into;
    }
    try {
      return parser.hasNext() && parser.next() == into;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (CsvParseException e) { // Its buffer is full, and it cannot go on.
      throw new UnreadableException(
          "at %s, %s, or %s".formatted(position(), Row.TOO_LARGE, UNCLOSED));
    }
  }

  @Override
  public String position() throws IOException {
    return range.position(line);
  }

  @Override
  public void close() throws IOException {
    lines.close();
  }

  @Override
  protected void beginRecord(long startingLine) {
    line = linesRead + startingLine;
    cells = 0;
    chars = 0;
    blank = true;
    row.clear();
  }

  @Override
  protected void addField(char[] text, int from, int length, boolean quoted) {
    int cell = cells++;
    chars += length + 1;
    blank = blank && isBlank(text, from, length);
    if (quoted && lines.isExhausted()) { // The last line has a line end, so that was in quotes.
      blank = false;
      row.setFault(UNCLOSED, Math.max(new String(text, from, length).lines().count(), 1));
    } else if (length == 1 && text[from] == Lines.DROPPED) {
      row.setFault(Row.TOO_LARGE);
    } else if (cell >= slotOfCell.length) {
      addFurtherCell(text, from, length);
    } else if (slotOfCell[cell] >= 0) {
      row.add(slotOfCell[cell], text, from, length);
      if (quoted && row.holdsAddresses(slotOfCell[cell])) {
        checkList(text, from, length);
      }
    }
  }

  @Override
  protected @Nullable Row buildRecord() {
    if (chars > Row.LARGEST) {
      row.setFault(Row.TOO_LARGE);
    }
    return blank || line < firstLine ? null : row;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return cells;
  }

  @Override
  protected void setEmpty() {}

  @Override
  protected void setComment(char[] text, int from, int length) {}

  /** A list may take several lines. But if they have the shape of rows, they were rows. */
  private void checkList(char[] text, int from, int length) {
    int breaks = 0;
    int delimiters = 0;
    for (int at = from; at < from + length; at++) {
      breaks += text[at] == '\n' ? 1 : 0;
      delimiters += text[at] == delimiter ? 1 : 0;
    }
    if (breaks > 0
        && delimiters >= (slotOfCell.length - 1) * Math.max(breaks - 1, 1)
        && text[from] != '['
        && !addresses.holdsOnlyAddresses(new String(text, from, length))) {
      row.setFault("an IP cell has a line break in it, " + Row.STRAY_QUOTE, breaks + 1);
    }
  }

  /** Cells beyond the header continue a list of addresses in the last column. */
  private void addFurtherCell(char[] text, int from, int length) {
    if (isBlank(text, from, length) || row.fault() != null) {
      return;
    }
    int last = slotOfCell[slotOfCell.length - 1];
    if (last >= 0 && row.holdsAddresses(last) && addresses.beginsWithAddress(row.get(last, view))) {
      row.add(last, text, from, length);
    } else {
      row.setFault("it has more cells than the file's %d columns".formatted(slotOfCell.length));
    }
  }

  private static boolean isBlank(char[] text, int from, int length) {
    for (int at = from; at < from + length; at++) {
      if (text[at] > ' ') {
        return false;
      }
    }
    return true;
  }
}
