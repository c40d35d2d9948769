package dev.kindred.query;

import dev.kindred.ranking.RankingDecoder;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the strongest of the matches that it is offered, each pair once. Of equally strong pairs it
 * keeps those that came first, and counts the others.
 */
public final class StrongestPairs {
  private final int limit;
  private final TreeSet<MatchedPair> kept = new TreeSet<>(MatchedPair.STRONGEST_FIRST);
  private final TreeMap<MatchedPair, Tally> tallies = new TreeMap<>(MatchedPair.BY_STRENGTH);

  /** The weakest pair that is kept, once there is no more room. */
  private @Nullable MatchedPair weakest;

  private boolean droppedWeaker;

  /** The matches of one strength, by which of their two users listed them. */
  private static final class Tally {
    long bySmallerId;
    long byLargerId;
  }

  public StrongestPairs(int limit) {
    this.limit = limit;
  }

  /** Offers the match that a decoder is at. */
  public void offer(RankingDecoder match) {
    double score = MatchedPair.scoreOf(match);
    int order =
        weakest == null ? -1 : MatchedPair.compare(score, match.shared(), match.rarest(), weakest);
    if (order > 0) {
      droppedWeaker = true;
    } else if (order == 0) {
      count(match, Objects.requireNonNull(weakest));
    } else {
      MatchedPair pair = MatchedPair.of(match);
      count(match, pair);
      keep(pair);
    }
  }

  /** Returns the pairs, the strongest first. */
  public List<MatchedPair> toList() {
    return List.copyOf(kept);
  }

  /** Says whether any pair was offered that is weaker than all that are kept. */
  public boolean droppedWeaker() {
    return droppedWeaker;
  }

  /**
   * Returns how many of the offered pairs are exactly as strong as one that is kept. It is exact if
   * every pair was offered from both sides, and otherwise there may be more.
   */
  public long countAsStrongAs(MatchedPair pair) {
    Tally tally = Objects.requireNonNull(tallies.get(pair));
    return Math.max(tally.bySmallerId, tally.byLargerId);
  }

  private void count(RankingDecoder match, MatchedPair asStrong) {
    Tally tally = tallies.computeIfAbsent(asStrong, unused -> new Tally());
    if (match.user().compare(match.other()) < 0) {
      tally.bySmallerId++;
    } else {
      tally.byLargerId++;
    }
  }

  private void keep(MatchedPair pair) {
    kept.add(pair);
    if (kept.size() > limit) {
      kept.pollLast();
    }
    if (kept.size() == limit) {
      weakest = kept.last();
      droppedWeaker |= tallies.higherKey(weakest) != null;
      tallies.tailMap(weakest, false).clear();
    }
  }
}
