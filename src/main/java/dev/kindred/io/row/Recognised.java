package dev.kindred.io.row;

/** Whether some names include the user's column and the IP's. Later constants are surer. */
public enum Recognised {
  /** The user gave columns by number, and nothing shows that these are names at all. */
  NO_NAMES,
  NEITHER,
  ONE,
  BOTH;

  public boolean isSurerThan(Recognised other) {
    return compareTo(other) > 0;
  }
}
