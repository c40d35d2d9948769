package dev.kindred.io.outcome;

import dev.kindred.io.column.ColumnNames;
import dev.kindred.io.column.KeyColumns.Sampler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the columns of a file that say whether a login succeeded. */
public final class OutcomeColumns {
  /** The outcome of a web server's own access log. */
  public static final OutcomeColumn OF_ACCESS_LOG =
      new OutcomeColumn(List.of("status"), UsualOutcomes.HTTP_STATUS, true);

  /** In JSON, the first failure may be the first record that has such a field. */
  private static final List<String> LATE_FIELDS =
      List.of("status", "outcome", "result", "success", "failed");

  private OutcomeColumns() {}

  /**
   * Returns a vendor's columns, or none if the file is no vendor's. One that only resembles a
   * vendor's export must have that vendor's events among its first rows.
   *
   * @param sampled true if a later record may have further columns
   */
  public static List<OutcomeColumn> ofVendor(
      Optional<Vendor> vendor, boolean sampled, Sampler sampler) {
    List<OutcomeColumn> columns = vendor.map(found -> found.outcomes(sampled)).orElse(List.of());
    if (columns.isEmpty() || vendor.orElseThrow().isProven()) {
      return columns;
    }
    OutcomeColumn events = columns.get(0);
    boolean hasEvents =
        sampler.rows(events.names().subList(0, 1)).stream()
            .anyMatch(row -> events.rule().of(row.get(0)) != Outcome.NOT_A_LOGIN);
    return hasEvents ? columns : List.of();
  }

  /**
   * Returns the columns that have a usual name.
   *
   * @param user the user's column. The object that it is nested in is the record itself
   * @param chosen the columns in which the user asks for a value, which need not be a known one
   * @param sampled true if a later record may have further columns
   */
  public static List<OutcomeColumn> byName(
      List<String> names, String user, ColumnNames chosen, boolean sampled) {
    List<String> candidates = new ArrayList<>(names);
    LATE_FIELDS.stream().filter(late -> sampled && !names.contains(late)).forEach(candidates::add);
    List<OutcomeColumn> found = new ArrayList<>();
    for (String name : candidates) {
      UsualOutcomes.forColumn(withoutWrappers(name, user))
          .map(
              rule ->
                  (rule == UsualOutcomes.STATUS || rule instanceof UsualOutcomes.Doubtful)
                          && chosen.find(name).isPresent()
                      ? UsualOutcomes.EVENT
                      : rule)
          .ifPresent(
              rule -> found.add(new OutcomeColumn(List.of(name), rule, names.contains(name))));
    }
    return found;
  }

  /** Returns a column that has no name, if its first values are words such as "ok" and "failed". */
  public static Optional<OutcomeColumn> byValues(String column, List<String> values) {
    return 10 * values.stream().filter(UsualOutcomes::isSuccessOrFailure).count()
            > 9L * values.size()
        ? Optional.of(new OutcomeColumn(List.of(column), UsualOutcomes.EVENT, true))
        : Optional.empty();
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
