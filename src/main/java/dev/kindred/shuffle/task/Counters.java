package dev.kindred.shuffle.task;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Block;
import dev.kindred.model.Count;
import dev.kindred.model.LeftOut;
import java.io.Serializable;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.ObjLongConsumer;

/**
 * What tasks count for the summary: numbers that add up, each under a group and a text. Unlike
 * Hadoop's counters they can be many, and are a side output that later steps can read.
 */
public final class Counters {
  public static final String OUTPUT = "counters";

  /** Takes the sums over all tasks, and fails if they show that the input was misread. */
  public interface Check extends Serializable {
    void accept(Counters sums);
  }

  /** A group keeps only its largest numbers, so that it stays small. */
  public enum Group {
    COUNTS(100),
    LEFT_OUT(100),
    /** A {@link LeftOut}'s name, a space and an example. */
    EXAMPLES(100_000),
    OUTCOMES_KEPT(1000),
    OUTCOMES_LEFT_OUT(1000),
    /** Outcomes that are neither a known success nor a known failure. */
    OUTCOMES_UNKNOWN(1000),
    /** The values of --success that the input has. */
    NAMED_SUCCESSES(1000),
    /** A key's hash, a space and an id such as "guest" that was seen with the key. */
    GUEST_KEYS(4000),

    /** The latest time that a task read from a file, a space and the file's path. */
    LAST_LOGINS(Integer.MAX_VALUE),
    /** The columns of conditions and the kinds of key that have had a value. */
    FILLED_COLUMNS(1000),
    /** The number of a key's kind, a space and its text. So are the crowded ones. */
    BUSIEST_IPS(50),
    CROWDED_IPS(1000),
    /** The number of IPs with at least this power of two of users, and fewer than the next. */
    USERS_PER_IP(100),
    /** The links that those IPs make, crowded or not. */
    LINKS_BY_USERS_PER_IP(100),
    /** Each task's earliest and latest login, in epoch milliseconds, if evidence is kept. */
    LOGIN_TIMES(Integer.MAX_VALUE),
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
      kept.forEach(counter -> table.put(counter.getKey(), counter.getValue()));
      floors[group.ordinal()] = kept.get(kept.size() - 1).getValue();
    }
  }

  /** Adds the counters that {@link #writeTo} packed. */
  public void add(Cursor packed) {
    var text = new Slice();
    while (packed.hasMore()) {
      add(
          Group.values()[packed.readInt()],
          packed.readString(text).toString(),
          packed.readNumber());
    }
  }

  /** Says whether a new counter with this number could be among those that the group keeps. */
  public boolean hasRoomFor(Group group, long number) {
    return number >= floors[group.ordinal()];
  }

  /** Replaces a count that the tasks could not get right. */
  public void set(Count count, long number) {
    add(count, number - get(count));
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
        .map(counter -> Map.entry(counter.getKey(), counter.getValue()))
        .toList();
  }

  /** Returns the times of the first and the last login. It is empty if they were not kept. */
  public LongSummaryStatistics period() {
    return largest(Group.LOGIN_TIMES).stream()
        .mapToLong(time -> Long.parseLong(time.getKey()))
        .summaryStatistics();
  }

  /** Says whether a block holds counters, for {@link #add(Cursor)}. */
  public static boolean areIn(Block block) {
    return block.getOutput().equals(OUTPUT);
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

  /** Hands over those that are Crunch counters too. */
  public void forEachCounter(ObjLongConsumer<Enum<?>> counter) {
    groups
        .getOrDefault(Group.COUNTS, Map.of())
        .forEach((name, number) -> counter.accept(Count.valueOf(name), number));
    groups
        .getOrDefault(Group.LEFT_OUT, Map.of())
        .forEach((name, number) -> counter.accept(LeftOut.valueOf(name), number));
  }

  public void writeTo(Task task) {
    BlockWriter out = task.partWriter(OUTPUT, 0);
    for (Group group : groups.keySet()) {
      for (Map.Entry<String, Long> counter : largest(group)) {
        Bytes entries = out.begin();
        entries.putNumber(group.ordinal());
        entries.putString(Slice.of(counter.getKey()));
        entries.putNumber(counter.getValue());
        out.end();
      }
    }
    out.flush();
  }
}
