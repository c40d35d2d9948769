package dev.kindred.io.log;

import dev.kindred.io.column.ColumnNames;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/** A condition that a row must meet. An empty value stands for a missing one. */
public record Where(String column, boolean equal, String value) implements Serializable {
  /** Reads {@code COLUMN=VALUE} or {@code COLUMN!=VALUE}. */
  public static Where parse(String text) {
    int sign = text.indexOf('=');
    boolean equal = sign < 1 || text.charAt(sign - 1) != '!';
    String column = text.substring(0, Math.max(equal ? sign : sign - 1, 0)).strip();
    if (column.isEmpty()) {
      throw new IllegalArgumentException(
          "'%s' is not COLUMN=VALUE or COLUMN!=VALUE".formatted(text));
    }
    return new Where(column, equal, text.substring(sign + 1).strip());
  }

  /** Says whether the condition is on one of these partition columns, and does not hold. */
  boolean rulesOut(Map<String, String> partitions) {
    return new ColumnNames(List.copyOf(partitions.keySet()))
        .find(column)
        .map(partitions::get)
        .filter(cell -> !holdsFor(cell))
        .isPresent();
  }

  private boolean holdsFor(String cell) {
    return cell.equals(value) == equal;
  }

  @Override
  public String toString() {
    return column + (equal ? "=" : "!=") + value;
  }
}
