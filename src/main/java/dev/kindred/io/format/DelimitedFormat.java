package dev.kindred.io.format;

import de.siegmar.fastcsv.reader.CsvReader;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Delimited text, and Hive's text, which is that with Ctrl-A, no header and no quotes.
 *
 * @param header the names of the cells of a row
 * @param firstLine the first line that holds data, counted from 1
 * @param headerBytes an offset that is not in front of that line
 */
record DelimitedFormat(
    TextEncoding encoding,
    char delimiter,
    boolean quotes,
    List<String> header,
    long firstLine,
    long headerBytes)
    implements Format {
  static final char HIVE_DELIMITER = '\1';

  /** The second half of a surrogate pair cannot begin a cell, and so quotes nothing. */
  private static final char NO_QUOTE = '\udfff';

  static CsvReader.CsvReaderBuilder parser(char delimiter, boolean quotes) {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .quoteCharacter(quotes ? '"' : NO_QUOTE)
        .allowExtraCharsAfterClosingQuote(true)
        .allowExtraFields(true)
        .allowMissingFields(true)
        .maxBufferSize(Row.LARGEST);
  }

  @Override
  public String name() {
    return delimiter == HIVE_DELIMITER ? "Hive text" : "delimited text";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    TextRange range =
        TextRange.of(extent, encoding, quotes ? delimiter : RowBoundaries.NO_QUOTING, headerBytes);
    InputStream in = range.open();
    return JsonInCells.open(
        header, wanted, cells -> new PlainRows(this, range, in, slotsOf(cells)));
  }

  @Override
  public boolean isSplittable() {
    return encoding.isAsciiCompatible() && delimiter < 0x80;
  }

  @Override
  public boolean spellsOutNull() {
    return true;
  }

  /** Returns the number, within a range, of its first line that may hold data. */
  long firstLineOf(TextRange range) {
    return range.from() == 0 ? firstLine : 1;
  }

  /** Returns each cell's slot, or -1. Of two columns with one name, the first is read. */
  private int[] slotsOf(List<String> wanted) {
    return IntStream.range(0, header.size())
        .map(
            cell ->
                header.indexOf(header.get(cell)) == cell ? wanted.indexOf(header.get(cell)) : -1)
        .toArray();
  }
}
