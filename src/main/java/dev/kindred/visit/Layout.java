package dev.kindred.visit;

import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import java.io.Serializable;

/**
 * The optional fields that packed visits carry. A run moves only those that it needs.
 *
 * @param timed the first and the last time
 * @param sized the user's number of IPs, and the IP's number of users
 */
public record Layout(boolean timed, boolean sized) implements Serializable {
  public static final Layout FULL = new Layout(true, true);
  public static final Layout TIMED = new Layout(true, false);

  /** Returns what a run needs on its way from logins to IPs. */
  public static Layout ofVisits(MatchOptions options) {
    Layout ranking = ofLists(options);
    return new Layout(ranking.timed || options.evidence(), ranking.sized);
  }

  /** Returns what the ranking step needs to know about each member of a list. */
  public static Layout ofLists(MatchOptions options) {
    return new Layout(options.maxGap().isPresent(), options.rank() == Rank.JACCARD);
  }
}
