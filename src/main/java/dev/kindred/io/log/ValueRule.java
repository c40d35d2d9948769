package dev.kindred.io.log;

import dev.kindred.io.row.Row;
import dev.kindred.model.LeftOut;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Keeps or leaves out a row by the value of one cell. */
sealed interface ValueRule extends Serializable {
  /** Returns the columns whose first value that is not missing is judged. */
  List<String> columns();

  /** Returns why a row with this value is left out, or null. A missing value is empty. */
  @Nullable LeftOut judge(String value);

  /**
   * A {@code --where} on one of the file's columns.
   *
   * @param known false if the first records of a JSON file have no such field, though later ones
   *     may
   */
  record Filter(List<String> columns, Where where, boolean known) implements ValueRule {
    @Override
    public @Nullable LeftOut judge(String value) {
      return where.holdsFor(value) ? null : LeftOut.FILTERED;
    }
  }

  /**
   * Says whether a row is a login, and whether it failed. Values are in lower case.
   *
   * @param otherwise the reason for a value in neither set, or null to keep it
   */
  record Outcome(
      List<String> columns, Set<String> good, Set<String> failed, @Nullable LeftOut otherwise)
      implements ValueRule {
    @Override
    public @Nullable LeftOut judge(String value) {
      // One record may list several events.
      List<String> events =
          List.of(value.toLowerCase(Locale.ROOT).split(String.valueOf(Row.ENTRY_SEPARATOR), -1));
      if (events.stream().anyMatch(failed::contains)) {
        return LeftOut.FAILED_LOGIN;
      }
      return value.isEmpty() || events.stream().anyMatch(good::contains) ? null : otherwise;
    }

    Outcome failuresOnly() {
      return new Outcome(columns, good, failed, null);
    }

    Outcome on(List<String> found) {
      return new Outcome(found, good, failed, otherwise);
    }
  }
}
