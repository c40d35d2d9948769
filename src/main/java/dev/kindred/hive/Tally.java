package dev.kindred.hive;

import dev.kindred.rank.BestMatches;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Counts how often each value occurs. Memory is O(distinct values). */
final class Tally<T> {
  private final Object2LongOpenHashMap<T> counts = new Object2LongOpenHashMap<>(1);

  void add(T value, long count) {
    counts.addTo(value, count);
  }

  Map<T, Long> counts() {
    return Collections.unmodifiableMap(counts);
  }

  /** Returns the {@code limit} most frequent values, most frequent first and then in this order. */
  List<T> top(int limit, Comparator<T> order) {
    List<T> values = counts.keySet().stream().sorted(order).toList();
    var best = new BestMatches();
    for (int i = 0; i < values.size(); i++) {
      best.add(i, (double) counts.getLong(values.get(i)), 0, 0);
    }
    return IntStream.range(0, best.keep(limit))
        .mapToObj(place -> values.get((int) best.other(place)))
        .toList();
  }
}
