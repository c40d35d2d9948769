package dev.kindred.io.column;

import dev.kindred.model.KindredException;
import dev.kindred.model.Labels;
import java.util.Map;
import java.util.stream.Stream;

/** What the name of an input's user column says of its values. */
public enum UserKind {
  ID,
  NAME,
  UNKNOWN;

  public static UserKind ofColumn(String column) {
    if (ColumnNames.isAmong(ColumnNames.USER_IDS, column)) {
      return ID;
    }
    boolean name =
        ColumnNames.isAmong(ColumnNames.USER_NAMES, column)
            || ColumnNames.key(column).contains("email");
    return name ? NAME : UNKNOWN;
  }

  /** Reads what a visits table's summary records, which may be nothing. */
  public static UserKind recordedAs(String label) {
    return Stream.of(values())
        .filter(kind -> Labels.field(kind).equals(label))
        .findFirst()
        .orElse(UNKNOWN);
  }

  /** Takes the first input of each kind, and returns the kind of them all. It fails on a mix. */
  public static UserKind ofAll(Map<UserKind, String> inputs) {
    if (inputs.containsKey(ID) && inputs.containsKey(NAME)) {
      throw new KindredException(
          "%s would give ids and %s names, so one user would become two. Name a column that both have with --user-column."
              .formatted(inputs.get(ID), inputs.get(NAME)));
    }
    return inputs.keySet().stream().sorted().findFirst().orElse(UNKNOWN);
  }
}
