package dev.kindred.io.format;

import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Survey;
import java.io.IOException;
import java.util.List;

/** A raw log, whose pattern is a {@link LineMatcher}'s. Other lines are not logins. */
record PatternFormat(TextEncoding encoding, String pattern) implements Format {
  Survey survey() {
    return Survey.declared(this, LineMatcher.of(pattern).columns());
  }

  @Override
  public String name() {
    return "raw log";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    LineMatcher line = LineMatcher.of(pattern);
    int[] columns = wanted.stream().mapToInt(line.columns()::indexOf).toArray();
    return new LineReader(extent, encoding) {
      @Override
      void parse(char[] text, int from, int length, Row row) {
        boolean login = line.matches(text, from, from + length);
        String fault = line.fault();
        if (fault != null) {
          row.setFault(fault);
        } else if (!login) {
          row.setNotALogin();
        } else {
          copyColumns(text, row);
        }
      }

      private void copyColumns(char[] text, Row row) {
        for (int slot = 0; slot < columns.length; slot++) {
          int start = line.start(columns[slot]);
          row.add(slot, text, start, line.end(columns[slot]) - start);
        }
      }
    };
  }

  @Override
  public boolean isSplittable() {
    return encoding.isAsciiCompatible();
  }

  @Override
  public boolean spellsOutNull() {
    return true;
  }

  @Override
  public double density() {
    return 0.5;
  }
}
