package dev.kindred.kernel;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * The lists that one ranking pass needs, indexed both ways. Users are numbered from 0 in the order
 * of their ids, so that comparing two of them compares two ints.
 *
 * <p>A <i>member</i> is a long: a user's number above the offset of a copy of the id. A <i>list</i>
 * is a long: the number of members above the position of the first.
 */
public final class Shard {
  /** The heap that each member takes, besides its packed bytes. */
  public static final int BYTES_PER_MEMBER = 26;

  // After index(): `members` holds every list's members, each list in user order, and the lists of
  // user u are lists[firstList[u]..firstList[u + 1]). Before it, `lists` holds each member's offset
  // above its list's number.
  final long[] members;
  final long[] lists;
  private int[] firstList = {0};
  private final Bytes data;
  private int size;

  private final ListChunk format;
  private final IntArrayList listSizes = new IntArrayList();
  private final ByteTable chunkedIps = new ByteTable();
  private final IntArrayList chunkedLists = new IntArrayList();
  private final Cursor cursor = new Cursor();

  /** Makes room for exactly this many members, which are packed in this many bytes. */
  public Shard(Layout layout, int memberCount, int memberBytes) {
    format = new ListChunk(layout);
    members = new long[memberCount];
    lists = new long[memberCount];
    data = new Bytes(memberBytes);
  }

  public void add(ListChunk chunk) {
    int list = numberOf(chunk);
    int start = data.size();
    data.put(chunk.members());
    cursor.set(data.array(), start, data.size());
    while (cursor.hasMore()) {
      cursor.skip(format.fieldBytes());
      lists[size++] = ((long) cursor.position() << 32) | list;
      cursor.skipString();
    }
  }

  /** Numbers the users and sorts the lists. Call it once, after the last {@link #add}. */
  public void index() {
    assert size == lists.length;
    BitSet userStarts = ByteSort.sort(data.array(), lists, members);
    firstList = new int[userStarts.cardinality() + 1];
    // For list n, its size and start are at 2n, and the place for its next member at 2n + 1.
    long[] filling = new long[2 * listSizes.size()];
    int start = 0;
    for (int list = 0; list < listSizes.size(); list++) {
      filling[2 * list] = ((long) listSizes.getInt(list) << 32) | start;
      filling[2 * list + 1] = start;
      start += listSizes.getInt(list);
    }
    int user = -1;
    for (int i = 0; i < size; i++) {
      user += userStarts.get(i) ? 1 : 0;
      firstList[user + 1] = i + 1;
      int list = (int) lists[i];
      members[(int) filling[2 * list + 1]++] = ((long) user << 32) | (lists[i] >>> 32);
      lists[i] = filling[2 * list];
    }
  }

  public int users() {
    return firstList.length - 1;
  }

  /** Returns the user as a member of one of the user's lists. */
  public long memberOf(int user) {
    return members[find(user, lists[firstList[user]])];
  }

  public Slice id(long member, Slice into) {
    return cursor.set(data.array(), (int) member, data.size()).readString(into);
  }

  int firstList(int user) {
    return firstList[user];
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
