package dev.kindred.io.row;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** How one file is written: all that a task must know to read any part of it. */
public interface Format extends Serializable {
  /** Returns the format's name, for the summary. */
  String name();

  /** Opens the rows that belong to the extent. Column n of {@code wanted} goes to slot n. */
  RowReader open(Extent extent, List<String> wanted) throws IOException;

  /** Says whether an uncompressed file can be read in several extents. */
  default boolean isSplittable() {
    return true;
  }

  /** Says whether a missing value may be written as {@code \N}, {@code NULL} or {@code -}. */
  default boolean spellsOutNull() {
    return false;
  }

  /** Returns roughly how many bytes of CSV one byte of this format stands for. */
  default double density() {
    return 1;
  }
}
