package dev.kindred.query;

import dev.kindred.rank.RankingDecoder;
import java.util.List;
import java.util.TreeSet;

/** Keeps the strongest of the matches that it is offered, each pair once. */
public final class StrongestPairs {
  private final int limit;
  private final TreeSet<MatchedPair> kept = new TreeSet<>(MatchedPair.STRONGEST_FIRST);

  public StrongestPairs(int limit) {
    this.limit = limit;
  }

  /**
   * Offers the match that a decoder is at. Returns false if it is too weak to be kept, as the rest
   * of its ranking then is.
   */
  public boolean offer(RankingDecoder match) {
    double score = match.hasScore() ? match.score() : match.shared();
    if (kept.size() == limit && isWeaker(match, score, kept.last())) {
      return false;
    }
    kept.add(MatchedPair.of(match));
    if (kept.size() > limit) {
      kept.pollLast();
    }
    return true;
  }

  /** Returns the pairs, the strongest first. */
  public List<MatchedPair> toList() {
    return List.copyOf(kept);
  }

  /** Of equally strong pairs the first that came stay, so that most need no string made. */
  private static boolean isWeaker(RankingDecoder match, double score, MatchedPair weakest) {
    if (score != weakest.score()) {
      return score < weakest.score();
    }
    return match.shared() != weakest.sharedKeys()
        ? match.shared() < weakest.sharedKeys()
        : match.rarest() >= weakest.rarestKeyUsers();
  }
}
