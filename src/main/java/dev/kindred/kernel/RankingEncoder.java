package dev.kindred.kernel;

import dev.kindred.model.Match;
import dev.kindred.model.Ranking;

/** Writes {@code Ranking} records in Avro's binary form, with no object for a match. */
public final class RankingEncoder {
  private RankingEncoder() {}

  /** Starts a ranking of at least one match. Follow it with the matches and {@link #end}. */
  public static void begin(Slice user, int candidates, int matches, Bytes out) {
    out.putString(user);
    out.putNumber(candidates);
    out.putNumber(matches);
  }

  /** Writes a match. Its score is NaN if it has none. */
  public static void match(Slice other, int shared, int rarest, double score, Bytes out) {
    out.putString(other);
    out.putNumber(shared);
    out.putNumber(rarest);
    if (Double.isNaN(score)) {
      out.putNumber(0);
    } else {
      out.putNumber(1);
      out.putWord(Double.doubleToRawLongBits(score));
    }
  }

  public static void end(Bytes out) {
    out.putNumber(0);
  }

  /** Writes a whole ranking. */
  public static void write(Ranking ranking, Bytes out) {
    begin(Slice.of(ranking.getUserId()), ranking.getCandidates(), ranking.getMatches().size(), out);
    for (Match match : ranking.getMatches()) {
      double score = match.getScore() == null ? Double.NaN : match.getScore();
      match(
          Slice.of(match.getUserId()), match.getSharedIps(), match.getRarestIpUsers(), score, out);
    }
    end(out);
  }
}
