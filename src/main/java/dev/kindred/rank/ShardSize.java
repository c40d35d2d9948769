package dev.kindred.rank;

import dev.kindred.entry.Layout;
import dev.kindred.list.ListChunk;

/**
 * How much some chunks of lists hold, and how much heap they will take in a {@link Shard}.
 *
 * <p>A short list keeps its own copies of its ids side by side, where they are quick to write out.
 * If there are many long lists, their users are mostly on several, so they share one copy of each.
 */
final class ShardSize {
  private static final int LONGEST_SHORT_LIST = 256;

  /** With fewer long lists' worth of members, the table of shared ids costs more than it saves. */
  private static final int LISTS_WORTH_SHARING = 4;

  /** The heap that a member takes besides its packed bytes, and the further heap of a user. */
  private static final int BYTES_PER_MEMBER = 16;

  private static final int BYTES_PER_USER = 20;

  /** The further heap of a member of a {@link Timeline}. */
  private static final int BYTES_IN_TIMELINE = 48;

  private final Layout layout;
  private long chunks;
  private int longestList;

  // A list of several chunks is in every pass. More passes can save only the heap of whole ones.
  private final Members onShortLists = new Members();
  private final Members onWholeLongLists = new Members();
  private final Members onChunkedLongLists = new Members();

  ShardSize(Layout layout) {
    this.layout = layout;
  }

  /** Returns the heap that ids take in the table by which they are shared, and as its one copy. */
  static long heapOfSharedIds(long ids, long bytes) {
    return 3 * bytes + (44 + BYTES_PER_USER) * ids;
  }

  void add(ListChunk chunk) {
    Members sort =
        !isLong(chunk) ? onShortLists : chunk.isWhole() ? onWholeLongLists : onChunkedLongLists;
    sort.count += chunk.count();
    sort.bytes += chunk.members().length();
    longestList = Math.max(longestList, chunk.keyUsers());
    chunks++;
  }

  long chunks() {
    return chunks;
  }

  long members() {
    return onShortLists.count + onWholeLongLists.count + onChunkedLongLists.count;
  }

  /** Says whether a chunk's members share their ids with other lists. */
  boolean sharesIds(ListChunk chunk) {
    return isLong(chunk) && longListsShareIds();
  }

  /** Returns the size of the members that each get a copy of their id. */
  long copiedBytes() {
    return onShortLists.bytes
        + (longListsShareIds() ? 0 : onWholeLongLists.bytes + onChunkedLongLists.bytes);
  }

  /** Returns the heap that more passes could save, apart from that of shared ids. */
  long leastAvoidableHeap() {
    return heapWithCopies(onShortLists)
        + (longListsShareIds()
            ? onWholeLongLists.count * BYTES_PER_MEMBER
            : heapOfLong(onWholeLongLists));
  }

  /** Returns the heap if every member is another user. */
  long mostHeap() {
    return heapWithCopies(onShortLists)
        + heapOfLong(onWholeLongLists)
        + heapOfLong(onChunkedLongLists);
  }

  /** Returns the heap of the shard that was built, in which long lists may share few ids. */
  long heapOf(Shard shard) {
    return longListsShareIds()
        ? members() * BYTES_PER_MEMBER + heapOfSharedIds(shard.users(), 0) + shard.ids().length
        : mostHeap();
  }

  private long heapOfLong(Members members) {
    return longListsShareIds()
        ? members.count * BYTES_PER_MEMBER + heapOfSharedIds(members.count, members.bytes)
        : heapWithCopies(members) + (layout.timed() ? members.count * BYTES_IN_TIMELINE : 0);
  }

  private static long heapWithCopies(Members members) {
    return members.bytes + members.count * (BYTES_PER_MEMBER + BYTES_PER_USER);
  }

  /** Times and shares differ from list to list, and lie in front of the id. */
  private boolean longListsShareIds() {
    long members = onWholeLongLists.count + onChunkedLongLists.count;
    return !layout.timed()
        && !layout.withShare()
        && members >= (long) LISTS_WORTH_SHARING * longestList;
  }

  private static boolean isLong(ListChunk chunk) {
    return chunk.keyUsers() > LONGEST_SHORT_LIST || !chunk.isWhole();
  }

  private static final class Members {
    long count;
    long bytes;
  }
}
