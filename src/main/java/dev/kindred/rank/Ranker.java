package dev.kindred.rank;

/** Ranks the subjects of one {@link Shard}, one after another. */
interface Ranker {
  /** Ranks a subject, and returns how many matches {@link #best} then holds. */
  int rank(int subject);

  /** Returns the last subject's matches, each with a member as its other user. */
  BestMatches best();

  /** Returns the last subject's number of matches before the cut. */
  int candidates();
}
