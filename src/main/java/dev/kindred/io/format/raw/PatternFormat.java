package dev.kindred.io.format.raw;

import dev.kindred.io.format.text.LineBuffer;
import dev.kindred.io.format.text.SingleLineReader;
import dev.kindred.io.format.text.TextEncoding;
import dev.kindred.io.format.text.TextRange;
import dev.kindred.io.format.text.TextSample;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Survey;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * A raw log. Lines that do not fit the pattern are not logins.
 *
 * @param pattern the name of a built-in pattern, or a regex
 */
public record PatternFormat(TextEncoding encoding, String pattern) implements Format {
  private static final List<String> BUILT_IN = List.of("sshd", "access-log");

  /** Fails if a pattern is neither built in nor a usable regex. */
  public static void check(String pattern) {
    LineMatcher.of(pattern);
  }

  /** Returns the built-in pattern that some line of a sample fits. */
  public static Optional<String> builtInFor(TextSample sample) throws IOException {
    byte[] text = sample.bytes();
    for (String name : BUILT_IN) {
      LineMatcher line = LineMatcher.of(name);
      for (int from = 0, to = 0; to < text.length; to++) {
        if (LineBuffer.isLineEnd(text[to])) {
          if (line.matches(text, from, to)) {
            return Optional.of(name);
          }
          from = to + 1;
        }
      }
    }
    return Optional.empty();
  }

  public Survey survey() {
    return Survey.declared(this, LineMatcher.of(pattern).columns());
  }

  public boolean isBuiltIn() {
    return BUILT_IN.contains(pattern);
  }

  /** Says whether any of a file's first lines fits the pattern. */
  public boolean fitsAnyLine(Extent file, long mostLines) throws IOException {
    try (RowReader reader = open(file, List.of())) {
      var row = new Row(0);
      for (long i = 0; i < mostLines && reader.next(row); i++) {
        if (row.isLogin()) {
          return true;
        }
      }
      return false;
    }
  }

  @Override
  public String name() {
    return "raw log";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    return new Rows(TextRange.ofLines(extent, encoding), LineMatcher.of(pattern), wanted);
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

  private static final class Rows extends SingleLineReader {
    private final LineMatcher line;
    private final int[] columnOfSlot;

    Rows(TextRange range, LineMatcher line, List<String> wanted) throws IOException {
      super(range);
      this.line = line;
      columnOfSlot = wanted.stream().mapToInt(line.columns()::indexOf).toArray();
    }

    @Override
    protected boolean parseLine(byte[] text, int from, int to, Row row) throws IOException {
      boolean login = line.matches(text, from, to);
      String fault = line.fault();
      if (fault != null) {
        row.setFault(fault);
      } else if (!login) {
        row.setNotALogin();
      } else {
        for (int slot = 0; slot < columnOfSlot.length; slot++) {
          line.copy(columnOfSlot[slot], row, slot);
        }
      }
      return true;
    }
  }
}
