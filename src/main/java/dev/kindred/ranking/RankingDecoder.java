package dev.kindred.ranking;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Match;
import dev.kindred.model.Ranking;
import java.util.ArrayList;
import java.util.List;

/** Steps through what {@link RankingEncoder} wrote. One instance is reused for every ranking. */
public final class RankingDecoder {
  private final Slice user = new Slice();
  private final Slice other = new Slice();
  private Cursor in = new Cursor();
  private int candidates;
  private int left;
  private int shared;
  private int rarest;
  private double score;

  /** Starts on the ranking at {@code record}, which is past it once all its matches are read. */
  public RankingDecoder begin(Cursor record) {
    in = record;
    in.readString(user);
    candidates = in.readInt();
    left = in.readInt();
    return this;
  }

  /** Moves to the next match. Returns false, once, after the last. */
  public boolean nextMatch() {
    if (left == 0) {
      in.skip(1);
      return false;
    }
    left--;
    in.readString(other);
    shared = in.readInt();
    rarest = in.readInt();
    score = in.readInt() == 0 ? Double.NaN : Double.longBitsToDouble(in.readWord());
    return true;
  }

  /** Moves past the remaining matches. */
  public void skipRest() {
    while (nextMatch()) {
      // Matches have no fixed width, so each must be read.
    }
  }

  /** Reads the remaining matches into a record. */
  public Ranking toRecord() {
    List<Match> matches = new ArrayList<>(left);
    while (nextMatch()) {
      matches.add(new Match(other.toString(), shared, rarest, hasScore() ? score : null));
    }
    return new Ranking(user.toString(), candidates, matches);
  }

  public Slice user() {
    return user;
  }

  public int candidates() {
    return candidates;
  }

  public Slice other() {
    return other;
  }

  public int shared() {
    return shared;
  }

  public int rarest() {
    return rarest;
  }

  public boolean hasScore() {
    return !Double.isNaN(score);
  }

  public double score() {
    return score;
  }
}
