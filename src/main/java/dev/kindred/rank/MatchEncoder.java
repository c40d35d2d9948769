package dev.kindred.rank;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Offsets;
import dev.kindred.ranking.RankingEncoder;
import dev.kindred.score.Scoring;

/** Writes matches whose other users are a shard's members, as {@link RankingEncoder} would. */
final class MatchEncoder {
  private final Shard shard;
  private final boolean scored;

  // What follows a match's id. Neighbouring matches mostly differ in nothing else.
  private final Bytes fields = new Bytes();

  MatchEncoder(Shard shard, Scoring scoring) {
    this.shard = shard;
    scored = scoring.hasScore();
  }

  /** Writes the matches at places {@code [from, to)} of those that were kept. */
  void write(BestMatches best, int from, int to, Bytes out) {
    for (int start = from, end; start < to; start = end) {
      end = Math.min(best.endOfTie(start), to);
      double score = scored ? best.score(start) : Double.NaN;
      RankingEncoder.putFields(best.shared(start), best.rarest(start), score, fields.clear());
      out.putStrings(shard.ids(), best.other, best.order, start, end, fields);
    }
  }

  /** Returns the position after the match that was written at this one. */
  int after(byte[] encoded, int at) {
    int afterShared = Offsets.afterNumber(encoded, Offsets.afterString(encoded, at));
    return Offsets.afterNumber(encoded, afterShared) + (scored ? 1 + Double.BYTES : 1);
  }
}
