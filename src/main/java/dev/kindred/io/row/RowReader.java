package dev.kindred.io.row;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one {@link Extent}. */
public interface RowReader extends Closeable {
  /**
   * Fills in the next row, or returns false. A malformed row has a {@link Row#fault}, and reading
   * can go on. A file that is truncated or corrupt throws.
   */
  boolean next(Row row) throws IOException;

  /**
   * Returns the rows that {@link #next} would give next, if this reader can tell where they lie.
   * When none is left, {@code next} locates further ones.
   */
  default @Nullable LocatedRows ahead() {
    return null;
  }

  /** Says where the last row is, such as "line 12". It may be slow. */
  String position() throws IOException;
}
