package dev.kindred.ranking;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Match;
import dev.kindred.model.Ranking;

/** Writes {@code Ranking} records in Avro's binary form, with no object for a match. */
public final class RankingEncoder {

  /** Starts a ranking of at least one match. Follow it with the matches and {@link #end}. */
  public void begin(Slice user, int candidates, int matches, Bytes out) {
    out.putString(user);
    out.putNumber(candidates);
    out.putNumber(matches);
  }

  /** Writes a match. Its score is NaN if it has none. */
  public void match(Slice other, int shared, int rarest, double score, Bytes out) {
    out.putString(other);
    putFields(shared, rarest, score, out);
  }

  public void end(Bytes out) {
    out.putNumber(0);
  }

  /** Writes a whole ranking. */
  public void write(Ranking ranking, Bytes out) {
    begin(Slice.of(ranking.getUserId()), ranking.getCandidates(), ranking.getMatches().size(), out);
    for (Match match : ranking.getMatches()) {
      double score = match.getScore() == null ? Double.NaN : match.getScore();
      match(
          Slice.of(match.getUserId()), match.getSharedIps(), match.getRarestIpUsers(), score, out);
    }
    end(out);
  }

  public static void putFields(int shared, int rarest, double score, Bytes out) {
    out.putNumber(shared);
    out.putNumber(rarest);
    out.putNumber(Double.isNaN(score) ? 0 : 1);
    out.putWord(Double.doubleToRawLongBits(score), Double.isNaN(score) ? 0 : Double.BYTES);
  }
}
