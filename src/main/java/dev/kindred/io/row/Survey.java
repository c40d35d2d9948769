package dev.kindred.io.row;

import java.util.List;
import java.util.stream.IntStream;

/**
 * What the beginning of a file shows.
 *
 * @param columns the columns' names; none if the file has no rows at all
 * @param rows some rows, if the columns are {@link Naming#NUMBERED}
 */
public record Survey(Format format, List<String> columns, Naming naming, List<List<String>> rows) {
  /** Where the columns' names come from. */
  public enum Naming {
    /** A header or a schema. */
    DECLARED,
    /** The first records. A later record may have further columns. */
    SAMPLED,
    /** Nowhere: they are 1, 2, …. */
    NUMBERED
  }

  public static Survey declared(Format format, List<String> columns) {
    return new Survey(format, columns, Naming.DECLARED, List.of());
  }

  public static Survey numbered(Format format, int width, List<List<String>> rows) {
    return new Survey(format, numbers(width), Naming.NUMBERED, rows);
  }

  public static List<String> numbers(int width) {
    return IntStream.rangeClosed(1, width).mapToObj(Integer::toString).toList();
  }
}
