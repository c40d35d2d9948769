package dev.kindred.rank;

import dev.kindred.bytes.Bytes;

/** Ranks the subjects of one {@link Shard}, one after another. */
interface Ranker {
  /** Ranks a subject, and returns how many matches are kept. */
  int rank(int subject);

  /** Writes the last subject's matches, which are this many. */
  void writeMatches(int kept, Bytes out);

  /** Returns the last subject's number of matches before the cut. */
  int candidates();
}
