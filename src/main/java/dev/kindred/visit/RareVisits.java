package dev.kindred.visit;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.BitSet;

/** Orders one user's visits for the cut: the most logins first, then by the IP's canonical text. */
final class RareVisits {
  // Item i is visit visits[i], and its IP's text is texts[ends[i]..ends[i + 1]).
  private final Bytes texts = new Bytes();
  private int[] ends = {0};
  private int[] visits = {};
  private long[] logins = {};
  private int[] order = {};
  private int size;
  private final IntComparator frequentFirst = this::compare;

  void add(int visit, long itsLogins, Slice ip) {
    if (size == visits.length) {
      visits = IntArrays.grow(visits, size + 1);
      logins = Arrays.copyOf(logins, visits.length);
      order = Arrays.copyOf(order, visits.length);
      ends = Arrays.copyOf(ends, visits.length + 1);
    }
    Keys.putText(ip, texts);
    visits[size] = visit;
    logins[size] = itsLogins;
    order[size] = size;
    ends[++size] = texts.size();
  }

  /** Marks all but the first {@code limit} visits, and forgets them all. */
  void cut(int limit, BitSet marks) {
    IntArrays.quickSort(order, 0, size, frequentFirst);
    for (int i = limit; i < size; i++) {
      marks.set(visits[order[i]]);
    }
    texts.clear();
    size = 0;
  }

  private int compare(int a, int b) {
    byte[] text = texts.array();
    return logins[a] != logins[b]
        ? Long.compare(logins[b], logins[a])
        : Arrays.compareUnsigned(text, ends[a], ends[a + 1], text, ends[b], ends[b + 1]);
  }
}
