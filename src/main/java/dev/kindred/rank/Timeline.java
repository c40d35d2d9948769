package dev.kindred.rank;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** Finds the members of one list whose visit touches a period, without walking the list. */
final class Timeline {
  // `members` is in the order of `firsts`. `lasts` is sorted by itself.
  private final long[] members;
  private final long[] firsts;
  private final long[] lasts;

  // A binary tree over `members`: node n has the latest end of all the visits below it. Its
  // children are 2n and 2n + 1, and member i is node leaves + i.
  private final long[] latestBelow;
  private final int leaves;

  Timeline(Shard shard, long list) {
    int size = Shard.size(list);
    members = Arrays.copyOfRange(shard.members, Shard.start(list), Shard.start(list) + size);
    firsts = Arrays.stream(members).map(shard::first).toArray();
    LongArrays.radixSort(firsts, members);
    lasts = Arrays.stream(members).map(shard::last).toArray();
    leaves = Integer.highestOneBit(2 * size - 1);
    latestBelow = new long[2 * leaves];
    System.arraycopy(lasts, 0, latestBelow, leaves, size);
    Arrays.fill(latestBelow, leaves + size, 2 * leaves, Long.MIN_VALUE);
    for (int node = leaves - 1; node > 0; node--) {
      latestBelow[node] = Math.max(latestBelow[2 * node], latestBelow[2 * node + 1]);
    }
    Arrays.sort(lasts);
  }

  /** Counts them. Both ends of the period are inclusive. */
  int touching(long from, long to) {
    // Whoever left before the period also came before its end.
    return countBelow(firsts, to + 1) - countBelow(lasts, from);
  }

  /** Adds them to {@code found}, in the order of their first logins. */
  void collect(long from, long to, LongArrayList found) {
    collect(1, 0, leaves, from, countBelow(firsts, to + 1), found);
  }

  /**
   * The node is above {@code width} members from {@code start}. Those from {@code end} are late.
   */
  private void collect(int node, int start, int width, long from, int end, LongArrayList found) {
    if (start >= end || latestBelow[node] < from) {
      return;
    }
    if (width == 1) {
      found.add(members[start]);
    } else {
      collect(2 * node, start, width / 2, from, end, found);
      collect(2 * node + 1, start + width / 2, width / 2, from, end, found);
    }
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
