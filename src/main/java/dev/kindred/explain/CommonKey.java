package dev.kindred.explain;

/**
 * A key that two users have in common.
 *
 * @param counts false if their uses are further apart than {@code --max-gap} allows
 * @param adds what the key adds to their affinity, or 0 if the matches are ranked otherwise
 */
public record CommonKey(KeyUse one, KeyUse other, boolean counts, double adds) {
  public Key key() {
    return one.key();
  }
}
