package dev.kindred.io.row;

import java.io.Serializable;
import java.util.List;

/**
 * Knows the names of the user's and the IP's column, which no format does. A format asks it to find
 * the header, or the array that holds the logins.
 */
public interface ColumnRecogniser extends Serializable {
  Recognised among(List<String> names);

  /** Says whether a column of this name would tell which rows are logins that succeeded. */
  default boolean isOutcome(String name) {
    return false;
  }
}
