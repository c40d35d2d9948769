package dev.kindred.io.outcome;

import dev.kindred.io.row.Row;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A vendor's own values for a success and a failure, as regexes.
 *
 * @param otherwise what any other value means
 */
record VendorRule(String success, String failure, Outcome otherwise) implements OutcomeRule {
  @Override
  public Outcome of(String value) {
    if (!value.isEmpty() && matches(failure, value)) {
      return Outcome.FAILURE;
    }
    return matches(success, value) ? Outcome.KEPT : otherwise;
  }

  /** One record may list several events. */
  private static boolean matches(String regex, String value) {
    return Stream.of(value.split(String.valueOf(Row.ENTRY_SEPARATOR), -1))
        .anyMatch(Pattern.compile(regex, Pattern.CASE_INSENSITIVE).asMatchPredicate());
  }
}
