package dev.kindred.rank;

import dev.kindred.bytes.ByteSort;
import dev.kindred.bytes.Offsets;
import dev.kindred.bytes.Slice;
import dev.kindred.bytes.Words;
import dev.kindred.entry.Layout;
import dev.kindred.score.Scoring;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;

/**
 * The lists that one ranking pass needs, indexed both ways. Users are numbered from 0 in the order
 * of their ids, so that comparing two of them compares two ints. The users to be ranked, the
 * <i>subjects</i>, are numbered among themselves in the same order.
 *
 * <p>A <i>member</i> is a long: a user's number above the offset of a copy of the id. A <i>list</i>
 * is a long: the number of members above the position of the first.
 */
final class Shard {
  private static final int LONGEST_PREFETCHED_LIST = 256;

  // `members` holds every list's members, each list in user order. The lists of subject s are
  // lists[firstList[s]..firstList[s + 1]).
  final long[] members;
  final long[] lists;
  private final int[] firstList;
  private final long[] subjects;
  private final byte[] ids;
  private final int fieldBytes;
  private final Layout layout;
  private final Int2IntOpenHashMap keyUsersByStart;
  private int users;
  private int subjectCount;
  private int subjectLists;

  @SuppressWarnings("unused") // Written so that the compiler cannot drop reads that fill the cache.
  private long prefetched;

  /**
   * Takes what a {@link ShardBuilder} has gathered. The items are overwritten, and become {@link
   * #lists}.
   *
   * @param keyUsersByStart the number of users on the keys whose lists may lack some of them
   */
  Shard(Layout layout, byte[] ids, long[] items, int[] bounds, Int2IntOpenHashMap keyUsersByStart) {
    this.layout = layout;
    this.ids = ids;
    this.keyUsersByStart = keyUsersByStart;
    fieldBytes = layout.bytes();
    lists = items;
    members = new long[items.length];
    long[] repeats = ByteSort.sort(ids, items, members).toLongArray();
    repeats = Arrays.copyOf(repeats, items.length / Long.SIZE + 1);
    int count = 0;
    for (int from = 0; from < items.length; from += Long.SIZE) {
      count += countSubjects(from, ~repeats[from / Long.SIZE]);
    }
    subjects = new long[count + 1];
    firstList = new int[count + 1];
    for (int from = 0; from < items.length; from += Long.SIZE) {
      place(from, ~repeats[from / Long.SIZE], bounds);
    }
    firstList[count] = subjectLists;
  }

  int subjects() {
    return subjectCount;
  }

  /** Returns a subject as a member of one of its lists. */
  long subject(int subject) {
    return subjects[subject];
  }

  Slice id(long member, Slice into) {
    return Offsets.string(ids, (int) member, into);
  }

  /**
   * Brings the lists of some subjects into cache. They lie anywhere in memory, and ranking would
   * wait for each in turn; these reads do not depend on each other, so the processor overlaps them.
   */
  void prefetch(int fromSubject, int toSubject) {
    long sum = 0;
    int from = firstList(fromSubject);
    int to = firstList(toSubject);
    for (int i = from; i < to; i++) {
      sum += members[start(lists[i])] + members[start(lists[i]) + size(lists[i]) - 1];
    }
    for (int i = from; i < to; i++) {
      int start = start(lists[i]);
      int end = start + (size(lists[i]) <= LONGEST_PREFETCHED_LIST ? size(lists[i]) : 1);
      for (int at = start; at < end; at += 2) {
        sum += ids[(int) members[at]];
      }
    }
    prefetched = sum;
  }

  /** Returns the array in which each member's offset points at its id, as an Avro string. */
  byte[] ids() {
    return ids;
  }

  int users() {
    return users;
  }

  int firstList(int subject) {
    return firstList[subject];
  }

  /** Returns the user's position in {@link #members} within this list, or a negative number. */
  int find(int user, long list) {
    int end = start(list) + size(list);
    int at = -1 - Arrays.binarySearch(members, start(list), end, ((long) user << 32) - 1);
    return at < end && user(members[at]) == user ? at : -1;
  }

  /** Returns a user as a member of a list that the user is on. */
  long member(int user, long list) {
    return members[find(user, list)];
  }

  /** Returns the number of users on a list's key. Of a crowd, the list has only some. */
  int keyUsers(long list) {
    return keyUsersByStart.getOrDefault(start(list), size(list));
  }

  /** Says whether two members' visits are close enough in time for their key to count. */
  boolean areClose(long member, long other, Scoring scoring) {
    return scoring.counts(first(member), last(member), first(other), last(other));
  }

  long first(long member) {
    return Words.get(ids, (int) member - fieldBytes);
  }

  long last(long member) {
    return Words.get(ids, (int) member - fieldBytes + Long.BYTES);
  }

  double share(long member) {
    int at = (int) member - fieldBytes + (layout.timed() ? 2 * Long.BYTES : 0);
    return Double.longBitsToDouble(Words.get(ids, at));
  }

  int userKeys(long member) {
    return layout.withKeyCount() ? (int) Words.get(ids, (int) member - Integer.BYTES) : 0;
  }

  static int user(long member) {
    return (int) (member >>> 32);
  }

  static int size(long list) {
    return (int) (list >>> 32);
  }

  static int start(long list) {
    return (int) list;
  }

  /** Takes up to 64 sorted members, and a bit for each that is set if it is its user's first. */
  private int countSubjects(int from, long userStarts) {
    int count = 0;
    for (int i = from, to = Math.min(from + Long.SIZE, lists.length); i < to; i++) {
      count += (int) ((userStarts >>> i) & lists[i] & 1);
    }
    return count;
  }

  /** Puts such members into their lists. It has no branch, so that its cache misses overlap. */
  private void place(int from, long userStarts, int[] bounds) {
    int to = Math.min(from + Long.SIZE, lists.length);
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += bounds[(int) lists[i]];
    }
    prefetched = sum;
    for (int i = from; i < to; i++) {
      int startsUser = (int) (userStarts >>> i) & 1;
      int isSubject = (int) lists[i] & 1;
      int list = (int) lists[i] & ~1;
      users += startsUser;
      long member = ((long) (users - 1) << 32) | (lists[i] >>> 32);
      members[bounds[list + 1]++] = member;
      subjects[subjectCount] = member;
      firstList[subjectCount] = subjectLists;
      subjectCount += startsUser & isSubject;
      lists[subjectLists] = ((long) (bounds[list + 2] - bounds[list]) << 32) | bounds[list];
      subjectLists += isSubject;
    }
  }
}
