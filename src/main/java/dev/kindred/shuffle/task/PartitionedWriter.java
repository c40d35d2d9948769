package dev.kindred.shuffle.task;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Words;
import dev.kindred.model.Block;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Writes entries to the blocks of many parts, and sends each block off when it is full. A part's
 * entries keep their order. The receiver must copy a block that it keeps.
 *
 * <p>So many blocks do not fit in cache. Entries therefore wait in a small buffer, and are moved to
 * their blocks in short loops whose cache misses overlap.
 */
public final class PartitionedWriter {
  /** The buffer is emptied as soon as it holds this many bytes. */
  public static final int FULL_BUFFER = 16 << 10;

  private static final int MOST_BUFFERED = 1024;
  private static final int SMALLEST_BLOCK = 4 << 10;
  private static final int ALL_BLOCKS = 16 << 20;

  /**
   * Leaves room for what {@link Words#copy} overwrites, and spreads blocks over the cache's sets.
   */
  private static final int BETWEEN_BLOCKS = 64;

  private final String output;
  private final Consumer<Block> out;

  // Entry i is buffer[bounds[i]..bounds[i + 1]), and is for part parts[i].
  private final Bytes buffer = new Bytes();
  private final int[] bounds = new int[MOST_BUFFERED + 1];
  private final int[] parts = new int[MOST_BUFFERED];
  private final int[] places = new int[MOST_BUFFERED];
  private int count;

  // Part p's block is blocks[start(p)..ends[p]), and has at most `room` bytes.
  private final byte[] blocks;
  private final int[] ends;
  private final int room;

  @SuppressWarnings(
      "unused") // Written so that the compiler cannot drop the reads that fill the cache.
  private int prefetched;

  PartitionedWriter(String output, int partCount, long heapBytes, Consumer<Block> out) {
    this.output = output;
    this.out = out;
    room =
        Math.max(
            SMALLEST_BLOCK,
            Math.min((int) Math.min(heapBytes, ALL_BLOCKS) / partCount, BlockWriter.FULL_BLOCK));
    blocks = new byte[Math.multiplyExact(partCount, room + BETWEEN_BLOCKS)];
    ends = new int[partCount];
    Arrays.setAll(ends, this::start);
  }

  public int parts() {
    return ends.length;
  }

  /** Returns the part that a hash falls in. It takes the high half of the hash. */
  public int partOf(long hash) {
    return (int) (((hash >>> 32) * ends.length) >>> 32);
  }

  /** Returns the buffer, to append an entry to. Call {@link #end} afterwards. */
  public Bytes begin() {
    return buffer;
  }

  /** Gives the entry to a part. Returns true if the buffer was then emptied. */
  public boolean end(int part) {
    parts[count++] = part;
    bounds[count] = buffer.size();
    boolean full = count == MOST_BUFFERED || buffer.size() >= FULL_BUFFER;
    if (full) {
      emptyBuffer();
    }
    return full;
  }

  /** Sends every block that holds something. */
  void flush() {
    emptyBuffer();
    for (int part = 0; part < ends.length; part++) {
      sendBlock(part);
    }
  }

  private void emptyBuffer() {
    for (int from = 0, to; from < count; from = to) {
      to = place(from);
      prefetch(from, to);
      copy(from, to);
      if (to < count) {
        sendBlock(parts[to]);
        if (length(to) > room) {
          send(parts[to], buffer.array(), bounds[to], bounds[to + 1]);
          to++;
        }
      }
    }
    count = 0;
    buffer.clear();
  }

  /** Gives entries their places in the blocks, and returns the first that does not fit. */
  private int place(int from) {
    for (int i = from; i < count; i++) {
      int part = parts[i];
      int at = ends[part];
      if (length(i) > start(part) + room - at) {
        return i;
      }
      places[i] = at;
      ends[part] = at + length(i);
    }
    return count;
  }

  private void prefetch(int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += blocks[places[i] + length(i) + Words.OVERRUN - 1];
    }
    prefetched = sum;
  }

  private void copy(int from, int to) {
    byte[] entries = buffer.array();
    for (int i = from; i < to; i++) {
      Words.copy(entries, bounds[i], blocks, places[i], length(i));
    }
  }

  private void sendBlock(int part) {
    if (ends[part] > start(part)) {
      send(part, blocks, start(part), ends[part]);
      ends[part] = start(part);
    }
  }

  private void send(int part, byte[] entries, int from, int to) {
    out.accept(new Block(output, part, ByteBuffer.wrap(entries, from, to - from)));
  }

  private int start(int part) {
    return part * (room + BETWEEN_BLOCKS);
  }

  private int length(int entry) {
    return bounds[entry + 1] - bounds[entry];
  }
}
