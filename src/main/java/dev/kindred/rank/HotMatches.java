package dev.kindred.rank;

/**
 * The best matches, best first, of somebody who is on some hot IPs and no others. Everybody on
 * those IPs starts from them, and is among them if good enough.
 */
final class HotMatches {
  static final HotMatches NONE = new HotMatches(new BestMatches(), 0, 0);

  final long[] members;
  final double[] score;
  final int[] shared;
  final int[] rarest;

  /** The number of matches before the cut. */
  final int candidates;

  /** Copies the {@code kept} matches that {@code best} has just put in order. */
  HotMatches(BestMatches best, int kept, int candidates) {
    this.candidates = candidates;
    members = new long[kept];
    score = new double[kept];
    shared = new int[kept];
    rarest = new int[kept];
    for (int place = 0; place < kept; place++) {
      members[place] = best.other(place);
      score[place] = best.score(place);
      shared[place] = best.shared(place);
      rarest[place] = best.rarest(place);
    }
  }
}
