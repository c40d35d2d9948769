package dev.kindred.query;

import dev.kindred.model.IdOrder;
import dev.kindred.rank.RankingDecoder;
import java.util.Comparator;

/** A match, with the smaller id first. Its score is its shared keys if the result has no scores. */
public record MatchedPair(
    String user, String other, int sharedKeys, int rarestKeyUsers, double score) {
  public static final Comparator<MatchedPair> STRONGEST_FIRST =
      Comparator.comparingDouble((MatchedPair pair) -> -pair.score)
          .thenComparingInt(pair -> -pair.sharedKeys)
          .thenComparingInt(MatchedPair::rarestKeyUsers)
          .thenComparing(MatchedPair::user, IdOrder::compare)
          .thenComparing(MatchedPair::other, IdOrder::compare);

  /** Copies the match that a decoder is at. */
  static MatchedPair of(RankingDecoder match) {
    boolean inOrder = match.user().compare(match.other()) < 0;
    return new MatchedPair(
        (inOrder ? match.user() : match.other()).toString(),
        (inOrder ? match.other() : match.user()).toString(),
        match.shared(),
        match.rarest(),
        match.hasScore() ? match.score() : match.shared());
  }
}
