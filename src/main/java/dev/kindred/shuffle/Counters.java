package dev.kindred.shuffle;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Count;
import dev.kindred.model.LeftOut;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/** What tasks learn for the summary: numbers, each under a group and a text, that add up. */
public final class Counters {
  /** A table of counters. It keeps only its largest numbers, so that it stays small. */
  public enum Group {
    COUNTS(100),
    LEFT_OUT(100),
    /** A {@link LeftOut}'s name, a space and an example. */
    EXAMPLES(100_000),
    OUTCOMES_KEPT(1000),
    OUTCOMES_LEFT_OUT(1000),
    /** The number of values in each column that a condition is on. */
    FILTERED_VALUES(1000),
    BUSIEST_IPS(50),
    CROWDED_IPS(1000),
    /** The number of IPs with at least this power of two of users, and fewer than the next. */
    USERS_PER_IP(100),
    /** The links that those IPs make, crowded or not. */
    LINKS_BY_USERS_PER_IP(100),
    /** Users on the watch list whom the input holds. */
    WATCHED_USERS(Integer.MAX_VALUE);

    private final int limit;

    Group(int limit) {
      this.limit = limit;
    }
  }

  private static final Comparator<Map.Entry<String, Long>> LARGEST_FIRST =
      Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey);

  private final Map<Group, Map<String, Long>> groups = new EnumMap<>(Group.class);
  private final long[] floors = new long[Group.values().length];

  public void add(Count count, long number) {
    add(Group.COUNTS, count.name(), number);
  }

  public void add(Group group, String text, long number) {
    if (number == 0) {
      return;
    }
    Map<String, Long> table = groups.computeIfAbsent(group, unused -> new HashMap<>());
    table.merge(text, number, Long::sum);
    if (table.size() / 2 > group.limit) {
      List<Map.Entry<String, Long>> kept = largest(group);
      table.clear();
      kept.forEach(fact -> table.put(fact.getKey(), fact.getValue()));
      floors[group.ordinal()] = kept.get(kept.size() - 1).getValue();
    }
  }

  /** Adds the counters that {@link #write} packed. */
  public void add(Cursor packed) {
    var text = new Slice();
    while (packed.hasMore()) {
      add(
          Group.values()[packed.readInt()],
          packed.readString(text).toString(),
          packed.readNumber());
    }
  }

  /** Says whether a new fact with this number could be among those that the group keeps. */
  public boolean hasRoomFor(Group group, long number) {
    return number >= floors[group.ordinal()];
  }

  public long get(Count count) {
    return get(Group.COUNTS, count.name());
  }

  public long get(LeftOut reason) {
    return get(Group.LEFT_OUT, reason.name());
  }

  public long get(Group group, String text) {
    return groups.getOrDefault(group, Map.of()).getOrDefault(text, 0L);
  }

  /** Returns the group's counters, the largest number first, and equal numbers by their text. */
  public List<Map.Entry<String, Long>> largest(Group group) {
    return groups.getOrDefault(group, Map.of()).entrySet().stream()
        .sorted(LARGEST_FIRST)
        .limit(group.limit)
        .map(fact -> Map.entry(fact.getKey(), fact.getValue()))
        .toList();
  }

  public void addExample(LeftOut reason, String example) {
    add(Group.EXAMPLES, reason.name() + " " + example, 1);
  }

  public List<String> examples(LeftOut reason) {
    String prefix = reason.name() + " ";
    return largest(Group.EXAMPLES).stream()
        .map(Map.Entry::getKey)
        .filter(text -> text.startsWith(prefix))
        .map(text -> text.substring(prefix.length()))
        .toList();
  }

  /** Hands over the counters that are Crunch counters too. */
  public void forEachCounter(ObjLongConsumer<Enum<?>> counter) {
    groups
        .getOrDefault(Group.COUNTS, Map.of())
        .forEach((name, number) -> counter.accept(Count.valueOf(name), number));
    groups
        .getOrDefault(Group.LEFT_OUT, Map.of())
        .forEach((name, number) -> counter.accept(LeftOut.valueOf(name), number));
  }

  void write(BlockWriter out) {
    for (Group group : groups.keySet()) {
      for (Map.Entry<String, Long> fact : largest(group)) {
        Bytes entries = out.begin();
        entries.putNumber(group.ordinal());
        entries.putString(Slice.of(fact.getKey()));
        entries.putNumber(fact.getValue());
        out.end();
      }
    }
  }
}
