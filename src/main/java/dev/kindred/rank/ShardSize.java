package dev.kindred.rank;

import dev.kindred.entry.Layout;
import dev.kindred.list.ListChunk;

/** How much some chunks of lists hold, and how much heap they will take in a {@link Shard}. */
final class ShardSize {
  /** The heap that a member takes besides its packed bytes, and the further heap of a user. */
  private static final int BYTES_PER_MEMBER = 16;

  private static final int BYTES_PER_USER = 12;

  /** The further heap of a member of a {@link Timeline}. */
  private static final int BYTES_IN_TIMELINE = 48;

  private final Layout layout;
  private long chunks;
  private long members;
  private long copiedBytes;
  private long allBytes;
  private long leastAvoidableHeap;

  ShardSize(Layout layout) {
    this.layout = layout;
  }

  void add(ListChunk chunk) {
    boolean copied = !ShardBuilder.sharesIds(chunk, layout);
    long bytes = chunk.members().length();
    chunks++;
    members += chunk.count();
    boolean hasTimeline = layout.timed() && chunk.keyUsers() >= GapRanker.SMALLEST_TIMELINE;
    long timeline = hasTimeline ? (long) chunk.count() * BYTES_IN_TIMELINE : 0;
    allBytes += bytes + timeline;
    copiedBytes += copied ? bytes : 0;
    if (chunk.isWhole()) {
      long ofUsers = copied ? bytes + (long) chunk.count() * BYTES_PER_USER : 0;
      leastAvoidableHeap += (long) chunk.count() * BYTES_PER_MEMBER + ofUsers + timeline;
    }
  }

  long chunks() {
    return chunks;
  }

  long members() {
    return members;
  }

  /** Returns the size of the members that each get a copy of their id. */
  long copiedBytes() {
    return copiedBytes;
  }

  /**
   * Returns the heap that more passes could save, apart from the ids that long lists share. A list
   * of several chunks is in every pass, and so does not count.
   */
  long leastAvoidableHeap() {
    return leastAvoidableHeap;
  }

  /** Returns the heap if every member is another user. */
  long mostHeap() {
    return allBytes + members * (BYTES_PER_MEMBER + BYTES_PER_USER);
  }
}
