package dev.kindred.bench;

import java.util.StringJoiner;

/** Prints a Markdown table a row at a time: a column of names, and then columns of figures. */
final class Table {
  private final int width;

  private Table(int width) {
    this.width = width;
  }

  static Table begin(String... headings) {
    var table = new Table(headings.length);
    table.row(headings);
    System.out.println("| --- |" + " ---: |".repeat(headings.length - 1));
    return table;
  }

  /** Cells that are not given stay empty. */
  void row(String... cells) {
    var line = new StringJoiner(" | ", "| ", " |");
    for (int column = 0; column < width; column++) {
      String cell = column < cells.length ? cells[column] : "";
      line.add(cell.replaceAll("\\s+", " ").replace("|", "\\|"));
    }
    System.out.println(line);
  }

  static String code(Object name) {
    return "`" + name + "`";
  }

  static String count(long count) {
    return "%,d".formatted(count);
  }

  static String figure(double value) {
    return value < 10 ? "%.2f".formatted(value) : "%.1f".formatted(value);
  }

  static String ratio(double ratio) {
    return figure(ratio) + "x";
  }
}
