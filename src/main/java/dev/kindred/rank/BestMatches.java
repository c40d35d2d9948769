package dev.kindred.rank;

import java.util.Arrays;

/**
 * Orders one user's matches and keeps the best: by score, highest first; by shared IPs, highest
 * first; by the users on the rarest IP, lowest first; and by {@code other}, lowest first.
 *
 * <p>Matches mostly arrive in long runs that are in order already, so this is a merge of runs that
 * stops at the limit. Sorted input takes one comparison a match.
 */
public final class BestMatches {
  /** Hints run from 0 to one less than this. */
  static final int HINTS = 64;

  /** In place of a hint: this match is known to rank after the one that was offered before it. */
  private static final byte FOLLOWS = -1;

  // A match is an index into these four arrays. order[0..size) are the matches that were offered.
  long[] other = new long[16];
  double[] score = new double[16];
  int[] shared = new int[16];
  int[] rarest = new int[16];
  private int count;

  int[] order = new int[16];
  private int[] spare = new int[16];
  private byte[] hints = new byte[16];
  private int size;
  private long hintsSeen;
  private int[] runEnds = new int[16];
  private final int[] hintStarts = new int[HINTS];

  /** Returns a hint under which matches by Jaccard, or by fewer keys, come nearly in order. */
  static int hint(int sharedKeys, int otherKeys) {
    return 16 * Math.max(4 - sharedKeys, 0) + Math.min(otherKeys, 15);
  }

  public void clear() {
    count = 0;
    size = 0;
    hintsSeen = 0;
  }

  /** Adds a match. No two may have the same {@code otherUser}, which must sort as the ids do. */
  public void add(long otherUser, double matchScore, int sharedIps, int rarestIpUsers) {
    reserve(1);
    offer(append(otherUser, matchScore, sharedIps, rarestIpUsers), false);
  }

  /** Puts the best {@code limit} matches in order, and returns how many there are. */
  public int keep(int limit) {
    for (int runs = findRuns(); runs > 1; ) {
      runs = mergePairs(runs, limit);
    }
    size = Math.min(size, limit);
    return size;
  }

  /** Returns {@code otherUser} of the match at this place, where 0 is the best. */
  public long other(int place) {
    return other[order[place]];
  }

  public double score(int place) {
    return score[order[place]];
  }

  public int shared(int place) {
    return shared[order[place]];
  }

  public int rarest(int place) {
    return rarest[order[place]];
  }

  /** Returns the first place after {@code place} whose match differs in more than its user. */
  int endOfTie(int place) {
    // The kept matches are in order, so a tie is found by doubling steps and then halving them.
    int last = place;
    int step = 1;
    for (; last + step < size && ties(order[place], order[last + step]); step *= 2) {
      last += step;
    }
    for (step /= 2; step > 0; step /= 2) {
      last += last + step < size && ties(order[place], order[last + step]) ? step : 0;
    }
    return last + 1;
  }

  int count() {
    return count;
  }

  /** Makes room for this many more calls of {@link #append}. */
  void reserve(int more) {
    if (count + more > other.length) {
      int capacity = Math.max(count + more, count + count / 2);
      other = Arrays.copyOf(other, capacity);
      score = Arrays.copyOf(score, capacity);
      shared = Arrays.copyOf(shared, capacity);
      rarest = Arrays.copyOf(rarest, capacity);
      order = Arrays.copyOf(order, capacity);
      hints = Arrays.copyOf(hints, capacity);
      spare = new int[capacity];
      runEnds = new int[capacity];
    }
  }

  /** Stores a match that may still change, and returns its index. */
  int append(long otherUser, double matchScore, int sharedIps, int rarestIpUsers) {
    other[count] = otherUser;
    score[count] = matchScore;
    shared[count] = sharedIps;
    rarest[count] = rarestIpUsers;
    return count++;
  }

  /**
   * Lets a stored match compete. It is quickest to offer the best first.
   *
   * @param follows true only if it ranks after the last one offered, which is then not checked
   */
  void offer(int match, boolean follows) {
    hints[size] = follows ? FOLLOWS : 0;
    order[size++] = match;
  }

  /**
   * Like the other {@code offer}, for {@link #groupByHint}. The hint changes only the speed:
   * matches with the same hint should come best first, and better matches should have lower hints.
   */
  void offer(int match, int hint) {
    hints[size] = (byte) hint;
    order[size++] = match;
    hintsSeen |= 1L << hint;
  }

  private boolean ties(int a, int b) {
    return rarest[a] == rarest[b] && shared[a] == shared[b] && score[a] == score[b];
  }

  private boolean before(int a, int b) {
    return isBefore(a, score[b], shared[b], rarest[b], other[b]);
  }

  /** Says whether a stored match ranks before one with these fields. */
  boolean isBefore(int match, double itsScore, int itsShared, int itsRarest, long itsOther) {
    if (score[match] != itsScore) {
      return score[match] > itsScore;
    }
    if (shared[match] != itsShared) {
      return shared[match] > itsShared;
    }
    return rarest[match] != itsRarest ? rarest[match] < itsRarest : other[match] < itsOther;
  }

  /** Regroups the matches so far, which all have hints, the lowest first. Each keeps its order. */
  void groupByHint() {
    if (Long.bitCount(hintsSeen) < 2) {
      return;
    }
    Arrays.fill(hintStarts, 0);
    for (int i = 0; i < size; i++) {
      hintStarts[hints[i]]++;
    }
    int start = 0;
    for (long left = hintsSeen; left != 0; left &= left - 1) {
      int hint = Long.numberOfTrailingZeros(left);
      int matches = hintStarts[hint];
      hintStarts[hint] = start;
      start += matches;
    }
    for (int i = 0; i < size; i++) {
      spare[hintStarts[hints[i]]++] = order[i];
    }
    swap();
  }

  private int findRuns() {
    int runs = 0;
    for (int i = 1; i < size; i++) {
      if (hints[i] != FOLLOWS && before(order[i], order[i - 1])) {
        runEnds[runs++] = i;
      }
    }
    runEnds[runs] = size;
    return runs + 1;
  }

  /** Merges each two neighbouring runs into one of at most {@code limit}; returns how many. */
  private int mergePairs(int runs, int limit) {
    int start = 0;
    size = 0;
    for (int run = 0; run < runs; run += 2) {
      int middle = runEnds[run];
      int end = run + 1 < runs ? runEnds[run + 1] : middle;
      merge(start, middle, end, size + Math.min(end - start, limit));
      runEnds[run / 2] = size;
      start = end;
    }
    swap();
    return (runs + 1) / 2;
  }

  private void merge(int start, int middle, int end, int stop) {
    int left = start;
    int right = middle;
    int at = size;
    while (at < stop && left < middle && right < end) {
      spare[at++] = before(order[right], order[left]) ? order[right++] : order[left++];
    }
    System.arraycopy(order, left < middle ? left : right, spare, at, stop - at);
    size = stop;
  }

  private void swap() {
    int[] sorted = spare;
    spare = order;
    order = sorted;
  }
}
