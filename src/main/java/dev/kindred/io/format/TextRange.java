package dev.kindred.io.format;

import dev.kindred.io.row.Extent;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/** The bytes of the rows that belong to an extent of text. */
record TextRange(Extent extent, TextEncoding encoding, long from, long to) {
  /**
   * Moves an extent's ends to where rows begin.
   *
   * @param delimiter as for {@link RowBoundaries}
   * @param headerBytes no extent but the first begins before this offset
   */
  static TextRange of(Extent extent, TextEncoding encoding, int delimiter, long headerBytes)
      throws IOException {
    long from = extent.start();
    long to = extent.end();
    if (from > 0 || to < extent.fileLength()) {
      try (FSDataInputStream file = extent.file().open()) {
        var boundaries = new RowBoundaries(file, extent, delimiter);
        from = from == 0 ? 0 : boundaries.rowAfter(Math.max(from, headerBytes));
        to = boundaries.rowAfter(Math.max(to, headerBytes));
      }
    }
    return new TextRange(extent, encoding, from, Math.max(from, to));
  }

  /** Returns the range of an extent in which every line is a row. */
  static TextRange ofLines(Extent extent, TextEncoding encoding) throws IOException {
    return of(extent, encoding, RowBoundaries.NO_QUOTING, 0);
  }

  InputStream open() throws IOException {
    InputStream in = extent.openToRead(from, to);
    return from == 0 ? encoding.skipMark(in) : in;
  }

  /** Says where the range's line of this number, counted from 1, is in the file. */
  String position(long line) throws IOException {
    try (FSDataInputStream file = extent.file().open()) {
      var boundaries = new RowBoundaries(file, extent, RowBoundaries.NO_QUOTING);
      return "line " + (boundaries.linesBefore(from) + line);
    }
  }
}
