package dev.kindred.io.row;

/**
 * How many of the user's and the IP's column some names seem to hold. Later constants are surer.
 */
public enum Recognised {
  /** The user gave columns by number, and nothing shows that these are names at all. */
  NO_NAMES,
  NEITHER,
  ONE,
  BOTH;

  /** Knows the names that are wanted, which no format does. */
  public interface Judge extends ColumnRecogniser {}

  public boolean isSurerThan(Recognised other) {
    return compareTo(other) > 0;
  }
}
