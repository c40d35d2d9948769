package dev.kindred.kernel;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.BitSet;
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
  /** The heap that each member takes, besides its packed bytes. */
  public static final int BYTES_PER_MEMBER = 28;

  private static final int LONGEST_WARMED_LIST = 256;

  // After index(): `members` holds every list's members, each list in user order, and the lists of
  // subject s are lists[firstList[s]..firstList[s + 1]). Before it, `lists` holds for each member
  // its offset, above twice its list's number, plus 1 if it is a subject.
  final long[] members;
  final long[] lists;
  private final IntArrayList firstList = new IntArrayList();
  private final LongArrayList subjects = new LongArrayList();
  private final Bytes data;
  private int size;
  private int users;

  private final ListChunk format;
  private final IntArrayList listSizes = new IntArrayList();
  private final ByteTable chunkedIps = new ByteTable();
  private final IntArrayList chunkedLists = new IntArrayList();
  private final Cursor cursor = new Cursor();
  private final Slice view = new Slice();

  @SuppressWarnings("unused") // Written so that the compiler cannot drop the reads of warm().
  private long warmth;

  /** Makes room for exactly this many members, which are packed in this many bytes. */
  public Shard(Layout layout, int memberCount, int memberBytes) {
    format = new ListChunk(layout);
    members = new long[memberCount];
    lists = new long[memberCount];
    data = new Bytes(memberBytes);
  }

  public void add(ListChunk chunk, Predicate<Slice> isSubject) {
    int list = numberOf(chunk);
    int start = data.size();
    data.put(chunk.members());
    cursor.set(data.array(), start, data.size());
    while (cursor.hasMore()) {
      cursor.skip(format.fieldBytes());
      long offset = cursor.position();
      lists[size++] =
          (offset << 32) | (2L * list) | (isSubject.test(cursor.readString(view)) ? 1 : 0);
    }
  }

  /** Numbers the users and sorts the lists. Call it once, after the last {@link #add}. */
  public void index() {
    assert size == lists.length;
    BitSet userStarts = ByteSort.sort(data.array(), lists, members);
    // List n is at 2n, and the place for its next member at 2n + 1.
    long[] filling = new long[2 * listSizes.size()];
    int start = 0;
    for (int list = 0; list < listSizes.size(); list++) {
      filling[2 * list] = ((long) listSizes.getInt(list) << 32) | start;
      filling[2 * list + 1] = start;
      start += listSizes.getInt(list);
    }
    int kept = 0;
    for (int i = 0; i < size; i++) {
      int startsUser = userStarts.get(i) ? 1 : 0;
      int isSubject = (int) lists[i] & 1;
      int list = (int) lists[i] & ~1;
      users += startsUser;
      long member = ((long) (users - 1) << 32) | (lists[i] >>> 32);
      members[(int) filling[list + 1]++] = member;
      if ((startsUser & isSubject) == 1) {
        subjects.add(member);
        firstList.add(kept);
      }
      lists[kept] = filling[list];
      kept += isSubject;
    }
    firstList.add(kept);
  }

  public int subjects() {
    return subjects.size();
  }

  /** Returns a subject as a member of one of its lists. */
  public long subject(int subject) {
    return subjects.getLong(subject);
  }

  public Slice id(long member, Slice into) {
    return cursor.set(data.array(), (int) member, data.size()).readString(into);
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
    return firstList.getInt(subject);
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
      chunkedLists.add(listSizes.size());
    }
    listSizes.add(chunk.ipUsers());
    return listSizes.size() - 1;
  }
}
