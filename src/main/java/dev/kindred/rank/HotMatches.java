package dev.kindred.rank;

import dev.kindred.bytes.Bytes;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;

/**
 * The best matches, best first, of somebody who is on some hot lists and no others. Everybody on
 * those lists starts from them, and is among them if good enough. So they are encoded once, and
 * copied into each of those users' rankings.
 */
final class HotMatches {
  final long[] members;
  final double[] score;
  final int[] shared;
  final int[] rarest;

  /** The number of matches before the cut. */
  final int candidates;

  // Match i is encoded[starts[i]..starts[i + 1]).
  private final byte[] encoded;
  private final int[] starts;

  /** Copies the {@code kept} matches that {@code best} has just put in order. */
  HotMatches(BestMatches best, int kept, int candidates, MatchEncoder encoder, Bytes scratch) {
    this.candidates = candidates;
    encoder.write(best, 0, kept, scratch.clear());
    encoded = Arrays.copyOf(scratch.array(), scratch.size());
    starts = new int[kept + 1];
    members = new long[kept];
    score = new double[kept];
    shared = new int[kept];
    rarest = new int[kept];
    for (int place = 0; place < kept; place++) {
      members[place] = best.other(place);
      score[place] = best.score(place);
      shared[place] = best.shared(place);
      rarest[place] = best.rarest(place);
      starts[place + 1] = encoder.after(encoded, starts[place]);
    }
  }

  /** Returns roughly the heap that these take. */
  long bytes() {
    return 200 + 28L * members.length + encoded.length;
  }

  /**
   * Writes the first {@code count} of these matches and of a user's own, merged in order of rank.
   *
   * @param own the matches that were met on the user's walk, of which {@code ownCount} were kept
   * @param replaced the places here, in order, of the user and of those who were met
   */
  void writeMerged(
      BestMatches own, int ownCount, IntList replaced, int count, MatchEncoder encoder, Bytes out) {
    int at = 0;
    int skipped = 0;
    for (int place = 0, left = count; left > 0; ) {
      int until = place < ownCount ? firstAfter(own, place) : members.length;
      while (at < until && left > 0) {
        int gap = skipped < replaced.size() ? replaced.getInt(skipped) : Integer.MAX_VALUE;
        int length = Math.min(Math.min(until, gap) - at, left);
        out.put(encoded, starts[at], starts[at + length] - starts[at]);
        left -= length;
        at += length;
        if (at == gap) {
          at++;
          skipped++;
        }
      }
      int end = place;
      while (end < ownCount
          && end - place < left
          && (at == members.length || isAfter(at, own, end))) {
        end++;
      }
      encoder.write(own, place, end, out);
      left -= end - place;
      place = end;
    }
  }

  /** Returns the first place here whose match ranks after the one at a place of {@code own}. */
  private int firstAfter(BestMatches own, int place) {
    int low = 0;
    int high = members.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (isAfter(middle, own, place)) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  }

  private boolean isAfter(int at, BestMatches own, int place) {
    return own.isBefore(own.order[place], score[at], shared[at], rarest[at], members[at]);
  }
}
