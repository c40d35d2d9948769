package dev.kindred.report;

import dev.kindred.model.IdOrder;
import java.util.Comparator;

/** A match, with the smaller id first. Its score is its shared IPs if the result has no scores. */
record Pair(String user, String other, int sharedIps, int rarestIpUsers, double score) {
  static final Comparator<Pair> STRONGEST_FIRST =
      Comparator.comparingDouble((Pair pair) -> -pair.score)
          .thenComparingInt(pair -> -pair.sharedIps)
          .thenComparingInt(Pair::rarestIpUsers)
          .thenComparing(Pair::user, IdOrder::compare)
          .thenComparing(Pair::other, IdOrder::compare);
}
