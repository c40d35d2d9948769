package dev.kindred.io.log;

import java.util.ArrayList;
import java.util.List;

/** Finds the columns that say whether a login succeeded, in a log that is no vendor's. */
final class OutcomeColumns {
  /** In JSON, the first failure may be the first record that has such a field. */
  private static final List<String> LATE_FIELDS =
      List.of("status", "outcome", "result", "success", "failed");

  private OutcomeColumns() {}

  /**
   * Returns the outcome columns among some names.
   *
   * @param user the user's column. The object that it is nested in is the record itself
   * @param sampled true if a later record may have further columns
   */
  static List<OutcomeColumn> among(List<String> names, String user, boolean sampled) {
    List<OutcomeColumn> found = new ArrayList<>();
    for (String name : names) {
      add(name, withoutWrappers(name, user), true, found);
    }
    for (String late : sampled ? LATE_FIELDS : List.<String>of()) {
      if (!names.contains(late)) {
        add(late, late, false, found);
      }
    }
    return found;
  }

  private static void add(String column, String name, boolean seen, List<OutcomeColumn> found) {
    UsualOutcomes.forColumn(name)
        .ifPresent(rule -> found.add(new OutcomeColumn(List.of(column), rule, seen)));
  }

  /** Drops the objects that a column shares with the user, except the user's own, as in user.id. */
  private static String withoutWrappers(String column, String user) {
    int start = 0;
    for (int dot = user.indexOf('.'); dot >= 0; dot = user.indexOf('.', dot + 1)) {
      if (!column.startsWith(user.substring(0, dot + 1))
          || ColumnNames.isAmong(ColumnNames.ANY_USER, user.substring(start, dot))) {
        break;
      }
      start = dot + 1;
    }
    return column.substring(start);
  }
}
