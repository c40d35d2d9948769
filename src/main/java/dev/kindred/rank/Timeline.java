package dev.kindred.rank;

import java.util.Arrays;

/** Counts the members of one list whose visit touches a period, without walking the list. */
final class Timeline {
  private final long[] firsts;
  private final long[] lasts;

  Timeline(Shard shard, long list) {
    firsts = new long[Shard.size(list)];
    lasts = new long[firsts.length];
    for (int i = 0; i < firsts.length; i++) {
      long member = shard.members[Shard.start(list) + i];
      firsts[i] = shard.first(member);
      lasts[i] = shard.last(member);
    }
    Arrays.sort(firsts);
    Arrays.sort(lasts);
  }

  /** Both ends are inclusive. */
  int touching(long from, long to) {
    // Whoever left before the period also came before its end.
    return countBelow(firsts, to + 1) - countBelow(lasts, from);
  }

  private static int countBelow(long[] sorted, long limit) {
    int low = 0;
    int high = sorted.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (sorted[middle] < limit) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
