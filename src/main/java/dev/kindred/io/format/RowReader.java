package dev.kindred.io.format;

import java.io.Closeable;
import java.io.IOException;

/** Reads the rows of one {@link Extent}. */
public interface RowReader extends Closeable {
  /**
   * Fills in the next row, or returns false. A malformed row has a {@link Row#fault}, and reading
   * can go on. A file that is truncated or corrupt throws.
   */
  boolean next(Row row) throws IOException;

  /** Says where the last row is, such as "line 12". It may be slow. */
  String position() throws IOException;
}
