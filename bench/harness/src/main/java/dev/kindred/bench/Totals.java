package dev.kindred.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A result's number of matches and its sum of {@code shared_ips}. Tie-breaks change neither. */
record Totals(long rows, long sharedIps) {
  static final Totals NONE = new Totals(0, 0);

  private static final Pattern TWO_NUMBERS = Pattern.compile("\\D*(\\d+)\\D+(\\d+)\\s*");

  /** Finds the totals of one program's results. */
  @FunctionalInterface
  interface Reader {
    Totals read(Path result) throws IOException;
  }

  /** Reads a peer's row, or what {@link #toString} wrote. */
  static Totals parse(String text) throws BenchException {
    Matcher numbers = TWO_NUMBERS.matcher(text);
    if (!numbers.matches()) {
      throw new BenchException("expected a row count and a sum, and found: " + text);
    }
    return new Totals(Long.parseLong(numbers.group(1)), Long.parseLong(numbers.group(2)));
  }

  Totals plus(Totals other) {
    return new Totals(rows + other.rows, sharedIps + other.sharedIps);
  }

  @Override
  public String toString() {
    return "rows=" + rows + " sum=" + sharedIps;
  }
}
