package dev.kindred.visit;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.BitSet;

/** Orders one user's visits for the cut: by kind, the most logins first, then by the key's text. */
final class VisitCutter {
  // Item i is visit visits[i], and its key's text is texts[ends[i]..ends[i + 1]).
  private final Bytes texts = new Bytes();
  private int[] ends = {0};
  private int[] visits = {};
  private long[] logins = {};
  private int[] kinds = {};
  private int[] order = {};
  private int size;
  private final IntComparator frequentFirst = this::compare;

  void add(int visit, long itsLogins, Slice key) {
    if (size == visits.length) {
      visits = IntArrays.grow(visits, size + 1);
      logins = Arrays.copyOf(logins, visits.length);
      kinds = Arrays.copyOf(kinds, visits.length);
      order = Arrays.copyOf(order, visits.length);
      ends = Arrays.copyOf(ends, visits.length + 1);
    }
    Keys.putText(key, texts);
    visits[size] = visit;
    logins[size] = itsLogins;
    kinds[size] = Keys.kind(key);
    order[size] = size;
    ends[++size] = texts.size();
  }

  /** Marks all but each kind's first {@code limit} visits, returns how many, and forgets all. */
  int cut(int limit, BitSet marks) {
    IntArrays.quickSort(order, 0, size, frequentFirst);
    int marked = 0;
    for (int i = limit; i < size; i++) {
      if (kinds[order[i]] == kinds[order[i - limit]]) {
        marks.set(visits[order[i]]);
        marked++;
      }
    }
    texts.clear();
    size = 0;
    return marked;
  }

  private int compare(int a, int b) {
    if (kinds[a] != kinds[b]) {
      return Integer.compare(kinds[a], kinds[b]);
    }
    byte[] text = texts.array();
    return logins[a] != logins[b]
        ? Long.compare(logins[b], logins[a])
        : Arrays.compareUnsigned(text, ends[a], ends[a + 1], text, ends[b], ends[b + 1]);
  }
}
