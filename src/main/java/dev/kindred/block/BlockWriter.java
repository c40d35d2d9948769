package dev.kindred.block;

import dev.kindred.kernel.Bytes;
import dev.kindred.kernel.Slice;
import dev.kindred.model.Block;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Fills one block for each part of a lane, and sends each block off when it is full. As with
 * Hadoop's own records, the receiver must copy a block that it keeps.
 */
public final class BlockWriter {
  /** A block is sent as soon as it holds this much, or less if there are many parts. */
  public static final int LARGEST_BLOCK = 64 << 10;

  private static final int SMALLEST_BLOCK = 4 << 10;
  private static final int ALL_BLOCKS = 8 << 20;
  private static final int USUAL_ENTRY = 256;

  private final Lane lane;
  private final int firstPart;
  private final Bytes[] open;
  private final int fullSize;
  private final Consumer<Block> out;

  /**
   * Writes {@code parts} parts, which it calls 0, 1, … and its blocks call {@code firstPart}, ….
   */
  BlockWriter(Lane lane, int firstPart, int parts, Consumer<Block> out) {
    this.lane = lane;
    this.firstPart = firstPart;
    this.out = out;
    open = new Bytes[parts];
    fullSize = Math.max(SMALLEST_BLOCK, Math.min(ALL_BLOCKS / parts, LARGEST_BLOCK));
    Arrays.setAll(open, part -> new Bytes(fullSize + USUAL_ENTRY));
  }

  public int parts() {
    return open.length;
  }

  /** Returns the part that a hash falls in. It takes the high half of the hash. */
  public int partOf(long hash) {
    return (int) (((hash >>> 32) * open.length) >>> 32);
  }

  /** Returns the buffer to append whole entries to. Call {@link #end} afterwards. */
  public Bytes begin(int part) {
    return open[part];
  }

  /** Sends the part's block if it is full, and says whether it did. */
  public boolean end(int part) {
    boolean full = open[part].size() >= fullSize;
    if (full) {
      send(part);
    }
    return full;
  }

  /** Appends a stored record. */
  public void putFrame(int part, Slice record) {
    Bytes entries = open[part];
    int frame = entries.beginFrame();
    entries.put(record);
    entries.endFrame(frame);
    end(part);
  }

  /** Sends every block that holds something. */
  public void flush() {
    for (int part = 0; part < open.length; part++) {
      if (open[part].size() > 0) {
        send(part);
      }
    }
  }

  private void send(int part) {
    ByteBuffer entries = ByteBuffer.wrap(open[part].array(), 0, open[part].size());
    out.accept(new Block(lane.ordinal(), firstPart + part, entries));
    open[part].clear();
  }
}
