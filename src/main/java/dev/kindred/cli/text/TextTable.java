package dev.kindred.cli.text;

import dev.kindred.io.text.Terminals;
import java.util.ArrayList;
import java.util.List;

/** A table for people to read. Its cells are escaped, so that they can be users' text. */
public final class TextTable {
  /** A longer cell pushes its own row to the right, and not the whole column. */
  private static final int WIDEST_COLUMN = 48;

  private final String alignments;
  private final List<List<String>> rows = new ArrayList<>();

  /** {@code alignments} has a letter for each column: l for left, r for right, or - to hide it. */
  public TextTable(String alignments, List<String> header) {
    this.alignments = alignments;
    add(header);
  }

  public void add(List<String> cells) {
    rows.add(cells.stream().map(Terminals::escape).toList());
  }

  @Override
  public String toString() {
    int[] widths = new int[alignments.length()];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], Math.min(row.get(i).length(), WIDEST_COLUMN));
      }
    }
    var table = new StringBuilder();
    for (List<String> row : rows) {
      var line = new StringBuilder();
      for (int i = 0; i < row.size(); i++) {
        if (alignments.charAt(i) == '-') {
          continue;
        }
        String padding = " ".repeat(Math.max(widths[i] - row.get(i).length(), 0));
        line.append(alignments.charAt(i) == 'r' ? padding + row.get(i) : row.get(i) + padding)
            .append("  ");
      }
      table.append(line.toString().stripTrailing()).append('\n');
    }
    return table.toString();
  }
}
