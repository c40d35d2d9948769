package dev.kindred.score;

import dev.kindred.model.MatchOptions;
import dev.kindred.model.Overlap;
import dev.kindred.model.Rank;
import java.io.Serializable;
import java.time.Duration;

/** Which shared IPs count, and what a match scores. Every strategy asks this class. */
public final class Scoring implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Duration LONGEST_GAP = Duration.ofDays(365L * 1_000_000);

  private final Rank rank;
  private final int minShared;
  private final double minScore;
  private final boolean timed;
  private final long maxGapMillis;

  public Scoring(MatchOptions options) {
    rank = options.rank();
    minShared = options.minShared();
    minScore = rank == Rank.AFFINITY ? options.minScore() : 0;
    timed = options.maxGap().isPresent();
    maxGapMillis =
        options
            .maxGap()
            .filter(gap -> gap.compareTo(LONGEST_GAP) < 0)
            .orElse(LONGEST_GAP)
            .toMillis();
  }

  /** Says whether matches show a score. They do not if it is just the number of shared IPs. */
  public boolean hasScore() {
    return rank != Rank.SHARED;
  }

  /** Says whether an IP counts for two users who were on it in these periods. */
  public boolean counts(long first, long last, long otherFirst, long otherLast) {
    return !timed || (otherLast >= earliest(first) && otherFirst <= latest(last));
  }

  public boolean isMatch(int sharedKeys) {
    return sharedKeys >= minShared;
  }

  public boolean isMatch(int sharedKeys, double score) {
    return isMatch(sharedKeys) && score >= minScore;
  }

  /** Returns the score of two users' finished overlap. */
  public double score(Overlap overlap) {
    if (rank == Rank.AFFINITY) {
      return overlap.getAffinity();
    }
    double weight = 0;
    for (int users : overlap.getIpUsers()) {
      weight += weight(users);
    }
    return score(weight, overlap.getCommonIps(), overlap.getBothIps());
  }

  /** Returns what a shared IP adds to a match's weight. Add them up from the rarest IP. */
  public double weight(int ipUsers) {
    // StrictMath, since every machine of a cluster must break a tie the same way.
    return rank == Rank.ADAMIC_ADAR ? 1 / StrictMath.log(ipUsers) : 1;
  }

  /**
   * Returns a match's score.
   *
   * @param commonIps the IPs that both users have, whether they count or not
   * @param bothIps the number of IPs that one user has, plus the number that the other has
   */
  public double score(double weight, int commonIps, int bothIps) {
    return rank == Rank.JACCARD ? weight / (bothIps - commonIps) : weight;
  }

  public boolean isTimed() {
    return timed;
  }

  /** Says whether a score depends on how many IPs the two users have. */
  public boolean needsKeyCounts() {
    return rank == Rank.JACCARD;
  }

  /** Returns the earliest time at which another visit may end. */
  public long earliest(long first) {
    return first - maxGapMillis;
  }

  /** Returns the latest time at which another visit may begin. */
  public long latest(long last) {
    return last + maxGapMillis;
  }
}
