package dev.kindred.rank;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;

/**
 * How much some chunks of lists hold. Senders announce it, so that a {@link Shard} is built as they
 * come.
 */
public final class ShardSize {
  /** The heap that each member takes, besides its packed bytes. */
  private static final int BYTES_PER_MEMBER = 28;

  long chunks;
  long members;
  long memberBytes;
  private long heapOfWholeLists;

  /** Adds the chunk that was last read or written. */
  public void add(ListChunk chunk) {
    int bytes = chunk.members().length();
    chunks++;
    members += chunk.count();
    memberBytes += bytes;
    heapOfWholeLists += chunk.isWhole() ? bytes + (long) chunk.count() * BYTES_PER_MEMBER : 0;
  }

  /** Adds all that {@link #write} wrote. */
  public void add(Cursor sizes) {
    while (sizes.hasMore()) {
      chunks += sizes.readNumber();
      members += sizes.readNumber();
      memberBytes += sizes.readNumber();
      heapOfWholeLists += sizes.readNumber();
    }
  }

  public void write(Bytes out) {
    out.putNumber(chunks);
    out.putNumber(members);
    out.putNumber(memberBytes);
    out.putNumber(heapOfWholeLists);
  }

  /** Returns the heap that more passes could save. A list of several chunks is in every pass. */
  public long avoidableHeap() {
    return heapOfWholeLists;
  }
}
