package dev.kindred.query;

import dev.kindred.model.IdOrder;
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
}
