package dev.kindred.query;

import dev.kindred.model.IdOrder;
import dev.kindred.model.Match;
import dev.kindred.ranking.RankingDecoder;
import java.util.Comparator;
import java.util.Objects;

/** A match, with the smaller id first. Its score is its shared keys if the result has no scores. */
public record MatchedPair(
    String user, String other, int sharedKeys, int rarestKeyUsers, double score) {
  /** The strongest first, with ties. */
  static final Comparator<MatchedPair> BY_STRENGTH =
      (a, b) -> compare(a.score, a.sharedKeys, a.rarestKeyUsers, b);

  /** The strongest first, and then by the two ids. */
  public static final Comparator<MatchedPair> STRONGEST_FIRST =
      BY_STRENGTH
          .thenComparing(MatchedPair::user, IdOrder::compare)
          .thenComparing(MatchedPair::other, IdOrder::compare);

  /** Takes the two ids in either order. */
  public MatchedPair {
    if (IdOrder.compare(user, other) > 0) {
      String larger = user;
      user = other;
      other = larger;
    }
  }

  /** Returns the pair for one of a user's matches. */
  public static MatchedPair of(String user, Match match) {
    double score = Objects.requireNonNullElse(match.getScore(), (double) match.getSharedIps());
    return new MatchedPair(
        user, match.getUserId(), match.getSharedIps(), match.getRarestIpUsers(), score);
  }

  /** Copies the match that a decoder is at. */
  static MatchedPair of(RankingDecoder match) {
    return new MatchedPair(
        match.user().toString(),
        match.other().toString(),
        match.shared(),
        match.rarest(),
        scoreOf(match));
  }

  static double scoreOf(RankingDecoder match) {
    return match.hasScore() ? match.score() : match.shared();
  }

  public boolean isAsStrongAs(MatchedPair pair) {
    return BY_STRENGTH.compare(this, pair) == 0;
  }

  /** Returns a negative number if a match with these figures is stronger than the pair. */
  static int compare(double score, int sharedKeys, int rarestKeyUsers, MatchedPair pair) {
    if (score != pair.score) {
      return Double.compare(pair.score, score);
    }
    return sharedKeys != pair.sharedKeys
        ? Integer.compare(pair.sharedKeys, sharedKeys)
        : Integer.compare(rarestKeyUsers, pair.rarestKeyUsers);
  }
}
