package dev.kindred.entry;

import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import java.io.Serializable;

/**
 * The optional fields that packed entries carry. A run moves only those that it needs.
 *
 * @param timed the first and the last time
 * @param withKeyCount the user's number of keys, for Jaccard
 * @param withShare the weighted share of the user's logins that the key has, for affinity
 */
public record Layout(boolean timed, boolean withKeyCount, boolean withShare)
    implements Serializable {
  public static final Layout OF_SHARED_VISITS = new Layout(true, true, false);
  public static final Layout TIMED = ofLogins(true);

  public static Layout ofLogins(boolean timed) {
    return new Layout(timed, false, false);
  }

  /** Returns what a run needs to know about each frequent visit. */
  public static Layout ofVisits(MatchOptions options) {
    Layout ranking = ofLists(options);
    return new Layout(ranking.timed || options.evidence(), ranking.withKeyCount, ranking.withShare);
  }

  /** Returns what the ranking step needs to know about each member of a list. */
  public static Layout ofLists(MatchOptions options) {
    return new Layout(
        options.maxGap().isPresent(),
        options.rank() == Rank.JACCARD,
        options.rank() == Rank.AFFINITY);
  }

  /** Returns the size of these fields, which have a fixed width. */
  public int bytes() {
    return (timed ? 2 * Long.BYTES : 0)
        + (withShare ? Double.BYTES : 0)
        + (withKeyCount ? Integer.BYTES : 0);
  }
}
