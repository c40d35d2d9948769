package dev.kindred.io.outcome;

import java.io.Serializable;
import java.util.List;

/**
 * A column that says whether a login succeeded.
 *
 * @param names the columns of which a row's first value that is not missing is judged
 * @param seen false if the first records of a JSON file lack it. A missing value then says nothing
 */
public record OutcomeColumn(List<String> names, OutcomeRule rule, boolean seen)
    implements Serializable {
  /** Says whether the column may be about something else, so that its values are not shown. */
  public boolean isDoubtful() {
    return rule instanceof UsualOutcomes.Doubtful;
  }

  public Outcome of(String value) {
    return value.isEmpty() && !seen ? Outcome.KEPT : rule.of(value);
  }
}
