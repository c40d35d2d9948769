package dev.kindred.block;

import dev.kindred.kernel.Bytes;
import dev.kindred.kernel.Cursor;
import dev.kindred.kernel.Slice;
import dev.kindred.model.Count;
import dev.kindred.model.LeftOut;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/** What tasks learn for the summary: numbers, each under a topic and a text, that add up. */
public final class Facts {
  /** A table of facts. It keeps only its largest numbers, so that it stays small. */
  public enum Topic {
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

    Topic(int limit) {
      this.limit = limit;
    }
  }

  private static final Comparator<Map.Entry<String, Long>> LARGEST_FIRST =
      Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey);

  private final Map<Topic, Map<String, Long>> topics = new EnumMap<>(Topic.class);
  private final long[] floors = new long[Topic.values().length];

  public void add(Count count, long number) {
    add(Topic.COUNTS, count.name(), number);
  }

  public void add(Topic topic, String text, long number) {
    if (number == 0) {
      return;
    }
    Map<String, Long> table = topics.computeIfAbsent(topic, unused -> new HashMap<>());
    table.merge(text, number, Long::sum);
    if (table.size() / 2 > topic.limit) {
      List<Map.Entry<String, Long>> kept = largest(topic);
      table.clear();
      kept.forEach(fact -> table.put(fact.getKey(), fact.getValue()));
      floors[topic.ordinal()] = kept.get(kept.size() - 1).getValue();
    }
  }

  /** Adds the facts that {@link #write} packed. */
  public void add(Cursor packed) {
    var text = new Slice();
    while (packed.hasMore()) {
      add(
          Topic.values()[packed.readInt()],
          packed.readString(text).toString(),
          packed.readNumber());
    }
  }

  /** Says whether a new fact with this number could be among those that the topic keeps. */
  public boolean hasRoomFor(Topic topic, long number) {
    return number >= floors[topic.ordinal()];
  }

  public long get(Count count) {
    return get(Topic.COUNTS, count.name());
  }

  public long get(LeftOut reason) {
    return get(Topic.LEFT_OUT, reason.name());
  }

  public long get(Topic topic, String text) {
    return topics.getOrDefault(topic, Map.of()).getOrDefault(text, 0L);
  }

  /** Returns the topic's facts, the largest number first, and equal numbers by their text. */
  public List<Map.Entry<String, Long>> largest(Topic topic) {
    return topics.getOrDefault(topic, Map.of()).entrySet().stream()
        .sorted(LARGEST_FIRST)
        .limit(topic.limit)
        .map(fact -> Map.entry(fact.getKey(), fact.getValue()))
        .toList();
  }

  public void addExample(LeftOut reason, String example) {
    add(Topic.EXAMPLES, reason.name() + " " + example, 1);
  }

  public List<String> examples(LeftOut reason) {
    String prefix = reason.name() + " ";
    return largest(Topic.EXAMPLES).stream()
        .map(Map.Entry::getKey)
        .filter(text -> text.startsWith(prefix))
        .map(text -> text.substring(prefix.length()))
        .toList();
  }

  /** Hands over the facts that are Crunch counters too. */
  public void forEachCounter(ObjLongConsumer<Enum<?>> counter) {
    topics
        .getOrDefault(Topic.COUNTS, Map.of())
        .forEach((name, number) -> counter.accept(Count.valueOf(name), number));
    topics
        .getOrDefault(Topic.LEFT_OUT, Map.of())
        .forEach((name, number) -> counter.accept(LeftOut.valueOf(name), number));
  }

  void write(BlockWriter out) {
    for (Topic topic : topics.keySet()) {
      for (Map.Entry<String, Long> fact : largest(topic)) {
        Bytes entries = out.begin();
        entries.putNumber(topic.ordinal());
        entries.putString(Slice.of(fact.getKey()));
        entries.putNumber(fact.getValue());
        out.end();
      }
    }
  }
}
