package dev.kindred.rank;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Match;
import dev.kindred.model.Ranking;

/** Writes {@code Ranking} records in Avro's binary form, with no object for a match. */
public final class RankingEncoder {
  // What follows a match's id. Neighbouring matches mostly differ in nothing else.
  private final Bytes fields = new Bytes();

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

  /** Writes the first {@code kept} of the best matches, whose other users are a shard's members. */
  void matches(BestMatches best, int kept, Shard shard, boolean scored, Bytes out) {
    for (int from = 0, to; from < kept; from = to) {
      to = best.endOfTie(from);
      double score = scored ? best.score(from) : Double.NaN;
      putFields(best.shared(from), best.rarest(from), score, fields.clear());
      out.putStrings(shard.ids(), best.other, best.order, from, to, fields);
    }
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

  private static void putFields(int shared, int rarest, double score, Bytes out) {
    out.putNumber(shared);
    out.putNumber(rarest);
    out.putNumber(Double.isNaN(score) ? 0 : 1);
    out.putWord(Double.doubleToRawLongBits(score), Double.isNaN(score) ? 0 : Double.BYTES);
  }
}
