package dev.kindred.io.format.delimited;

import dev.kindred.io.format.text.TextEncoding;
import dev.kindred.io.format.text.TextRange;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.RowReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Delimited text, and Hive's text, which is that with Ctrl-A, no header and no quotes.
 *
 * @param names the names of the cells of a row
 * @param recogniser finds further headers among the rows; null if the file has no header
 * @param headerLines the number of lines in front of the data
 * @param headerBytes an offset that is not in front of the data
 */
record DelimitedFormat(
    TextEncoding encoding,
    Dialect dialect,
    List<String> names,
    @Nullable ColumnRecogniser recogniser,
    int headerLines,
    int headerBytes)
    implements Format {
  @Override
  public String name() {
    return dialect.delimiter() == Dialect.HIVE_DELIMITER ? "Hive text" : "delimited text";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    int quotedAfter = dialect.quotes() ? dialect.delimiter() : TextRange.NO_QUOTING;
    TextRange range = TextRange.of(extent, encoding, quotedAfter, headerBytes);
    List<String> holders = JsonInCells.holders(names, wanted);
    List<String> cells = new ArrayList<>(wanted);
    cells.addAll(holders);
    var reader = new DelimitedReader(this, range, slotsOf(names, cells));
    return holders.isEmpty() ? reader : new JsonInCells(reader, wanted, holders);
  }

  /** A split finds its first row by looking back for quotes, which knows nothing of escapes. */
  @Override
  public boolean isSplittable() {
    return encoding.isAsciiCompatible() && dialect.hasAsciiDelimiter() && !dialect.hasEscapes();
  }

  @Override
  public boolean spellsOutNull() {
    return true;
  }

  /** Returns each cell's slot, or -1. Of two columns with one name, the first is read. */
  static int[] slotsOf(List<String> names, List<String> wanted) {
    int[] slotOfCell = new int[names.size()];
    Arrays.fill(slotOfCell, -1);
    for (int slot = wanted.size() - 1; slot >= 0; slot--) {
      int cell = names.indexOf(wanted.get(slot));
      if (cell >= 0) {
        slotOfCell[cell] = slot;
      }
    }
    return slotOfCell;
  }
}
