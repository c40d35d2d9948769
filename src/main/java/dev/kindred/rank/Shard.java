package dev.kindred.rank;

import dev.kindred.bytes.ByteSort;
import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Offsets;
import dev.kindred.bytes.Slice;
import dev.kindred.visit.Layout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.Predicate;

/**
 * The lists that one ranking pass needs, indexed both ways. Users are numbered from 0 in the order
 * of their ids, so that comparing two of them compares two ints. The users to be ranked, the
 * <i>subjects</i>, are numbered among themselves in the same order.
 *
 * <p>A <i>member</i> is a long: a user's number above the offset of a copy of the id. A <i>list</i>
 * is a long: the number of members above the position of the first.
 */
public final class Shard {
  private static final int LONGEST_WARMED_LIST = 256;

  // After index(): `members` holds every list's members, each list in user order, and the lists of
  // subject s are lists[firstList[s]..firstList[s + 1]). Before it, `lists` holds for each member
  // its offset, above twice its list's number, plus 1 if it is a subject.
  final long[] members;
  final long[] lists;
  private int[] firstList = {};
  private long[] subjects = {};
  private final Bytes data;
  private int size;
  private int users;
  private int subjectCount;
  private int subjectLists;

  // List n starts at position bounds[2n] of `members`, and its next member goes to bounds[2n + 1].
  private final int[] bounds;
  private int listCount;

  private final ListChunk format;
  private final ByteTable chunkedIps = new ByteTable();
  private final IntArrayList chunkedLists = new IntArrayList();
  private final Slice view = new Slice();

  @SuppressWarnings("unused") // Written so that the compiler cannot drop reads that warm the cache.
  private long warmth;

  /** Makes room for chunks of exactly this size. */
  public Shard(Layout layout, ShardSize total) {
    format = new ListChunk(layout);
    bounds = new int[Math.toIntExact(2 * total.chunks + 2)];
    members = new long[Math.toIntExact(total.members)];
    lists = new long[members.length];
    data = new Bytes(Math.toIntExact(total.memberBytes));
  }

  public void add(ListChunk chunk, Predicate<Slice> isSubject) {
    long list = numberOf(chunk);
    int at = data.size();
    data.put(chunk.members());
    while (at < data.size()) {
      int offset = at + format.fieldBytes();
      at = Offsets.string(data.array(), offset, view).to();
      lists[size++] = ((long) offset << 32) | (2 * list) | (isSubject.test(view) ? 1 : 0);
    }
  }

  /** Numbers the users and sorts the lists. Call it once, after the last {@link #add}. */
  public void index() {
    assert size == lists.length;
    long[] repeats = ByteSort.sort(data.array(), lists, members).toLongArray();
    repeats = Arrays.copyOf(repeats, size / Long.SIZE + 1);
    int count = 0;
    for (int from = 0; from < size; from += Long.SIZE) {
      count += countSubjects(from, ~repeats[from / Long.SIZE]);
    }
    subjects = new long[count + 1];
    firstList = new int[count + 1];
    for (int from = 0; from < size; from += Long.SIZE) {
      place(from, ~repeats[from / Long.SIZE]);
    }
    firstList[count] = subjectLists;
  }

  public int subjects() {
    return subjectCount;
  }

  /** Returns a subject as a member of one of its lists. */
  public long subject(int subject) {
    return subjects[subject];
  }

  public Slice id(long member, Slice into) {
    return Offsets.string(data.array(), (int) member, into);
  }

  /**
   * Brings the lists of some subjects into cache. They lie anywhere in memory, and ranking would
   * wait for each in turn; these reads do not depend on each other, so the processor overlaps them.
   */
  public void warm(int fromSubject, int toSubject) {
    long sum = 0;
    int from = firstList(fromSubject);
    int to = firstList(toSubject);
    for (int i = from; i < to; i++) {
      sum += members[start(lists[i])] + members[start(lists[i]) + size(lists[i]) - 1];
    }
    byte[] ids = data.array();
    for (int i = from; i < to; i++) {
      int start = start(lists[i]);
      int end = start + (size(lists[i]) <= LONGEST_WARMED_LIST ? size(lists[i]) : 1);
      for (int at = start; at < end; at += 2) {
        sum += ids[(int) members[at]];
      }
    }
    warmth = sum;
  }

  /** Returns the array in which each member's offset points at its id, as an Avro string. */
  byte[] ids() {
    return data.array();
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

  long first(long member) {
    return format.first(data.array(), (int) member);
  }

  long last(long member) {
    return format.last(data.array(), (int) member);
  }

  int userIps(long member) {
    return format.userIps(data.array(), (int) member);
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

  private int numberOf(ListChunk chunk) {
    if (!chunk.isWhole()) {
      int chunked = chunkedIps.add(chunk.key());
      if (chunked < chunkedLists.size()) {
        return chunkedLists.getInt(chunked);
      }
      chunkedLists.add(listCount);
    }
    int end = bounds[2 * listCount] + chunk.ipUsers();
    bounds[2 * listCount + 2] = end;
    bounds[2 * listCount + 3] = end;
    return listCount++;
  }

  /** Takes up to 64 sorted members, and a bit for each that is set if it is its user's first. */
  private int countSubjects(int from, long userStarts) {
    int count = 0;
    for (int i = from, to = Math.min(from + Long.SIZE, size); i < to; i++) {
      count += (int) ((userStarts >>> i) & lists[i] & 1);
    }
    return count;
  }

  /** Puts such members into their lists. It has no branch, so that its cache misses overlap. */
  private void place(int from, long userStarts) {
    int to = Math.min(from + Long.SIZE, size);
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += bounds[(int) lists[i]];
    }
    warmth = sum;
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
