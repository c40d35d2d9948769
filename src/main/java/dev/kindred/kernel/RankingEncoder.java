package dev.kindred.kernel;

import dev.kindred.model.Match;
import dev.kindred.model.Ranking;

/** Writes {@code Ranking} records in Avro's binary form, with no object for a match. */
public final class RankingEncoder {
  // Neighbouring matches mostly differ only in their ids, so the last one's other fields are kept.
  private final Bytes fields = new Bytes();
  private int lastShared;
  private int lastRarest;
  private long lastScore;

  /** Starts a ranking of at least one match. Follow it with the matches and {@link #end}. */
  public void begin(Slice user, int candidates, int matches, Bytes out) {
    out.putString(user);
    out.putNumber(candidates);
    out.putNumber(matches);
  }

  /** Writes a match. Its score is NaN if it has none. */
  public void match(Slice other, int shared, int rarest, double score, Bytes out) {
    long scoreBits = Double.doubleToRawLongBits(score);
    if (shared != lastShared || rarest != lastRarest || scoreBits != lastScore) {
      setFields(shared, rarest, score);
    }
    out.putString(other);
    out.put(fields.array(), 0, fields.size());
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

  private void setFields(int shared, int rarest, double score) {
    lastShared = shared;
    lastRarest = rarest;
    lastScore = Double.doubleToRawLongBits(score);
    fields.clear().putNumber(shared);
    fields.putNumber(rarest);
    fields.putNumber(Double.isNaN(score) ? 0 : 1);
    fields.putWord(lastScore, Double.isNaN(score) ? 0 : Double.BYTES);
  }
}
