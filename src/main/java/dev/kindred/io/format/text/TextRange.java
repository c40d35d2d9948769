package dev.kindred.io.format.text;

import dev.kindred.io.row.Extent;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/** The bytes {@code [from, to)} of the rows that belong to an extent of text. */
public record TextRange(Extent extent, TextEncoding encoding, long from, long to) {
  /** Stands in place of the delimiter of a file that has no quoting. */
  public static final int NO_QUOTING = -1;

  /**
   * The last line break in a quoted cell may lie this far behind the opening quote. It is also how
   * far a split looks back for a quote that may still be open.
   */
  public static final int LONGEST_QUOTED_LINES = 4 << 20;

  /**
   * Moves an extent's ends to where rows begin.
   *
   * @param delimiter the character after which a quote opens a cell, or {@link #NO_QUOTING}
   * @param headerBytes no range but the first begins before this offset
   */
  public static TextRange of(Extent extent, TextEncoding encoding, int delimiter, long headerBytes)
      throws IOException {
    long from = extent.start();
    long to = extent.end();
    if (from > 0 || to < extent.fileLength()) {
      try (FSDataInputStream file = extent.openFile()) {
        var boundaries = new RowBoundaries(file, extent.fileLength(), encoding, delimiter);
        from = from == 0 ? 0 : boundaries.rowAfter(Math.max(from, headerBytes));
        to = boundaries.rowAfter(Math.max(to, headerBytes));
      }
    }
    return new TextRange(extent, encoding, from, Math.max(from, to));
  }

  /** Returns the range of an extent in which every line is a row. */
  public static TextRange ofLines(Extent extent, TextEncoding encoding) throws IOException {
    return of(extent, encoding, NO_QUOTING, 0);
  }

  /** Opens the text as UTF-8, with no byte-order mark. */
  public InputStream open() throws IOException {
    InputStream in = extent.open(from, to);
    if (from == 0) {
      encoding.skipMark(in);
    }
    return encoding.toUtf8(in);
  }

  /** Returns the number of the file's lines in front of the range. It reads them all. */
  long linesBefore() throws IOException {
    try (FSDataInputStream file = extent.openFile()) {
      return new RowBoundaries(file, extent.fileLength(), encoding, NO_QUOTING).linesBefore(from);
    }
  }
}
