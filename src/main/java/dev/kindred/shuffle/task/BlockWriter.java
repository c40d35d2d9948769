package dev.kindred.shuffle.task;

import dev.kindred.bytes.Bytes;
import dev.kindred.model.Block;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * Fills the blocks of one part, and sends each off when it is full. As with Hadoop's own records,
 * the receiver must copy a block that it keeps.
 */
public final class BlockWriter {
  /** A block is sent as soon as it holds this much. */
  public static final int FULL_BLOCK = 64 << 10;

  private final String output;
  private final int part;
  private final Consumer<Block> out;
  private final Bytes open = new Bytes();

  BlockWriter(String output, int part, Consumer<Block> out) {
    this.output = output;
    this.part = part;
    this.out = out;
  }

  /** Returns the buffer to append an entry to. Call {@link #end} afterwards. */
  public Bytes begin() {
    return open;
  }

  public void end() {
    if (open.size() >= FULL_BLOCK) {
      flush();
    }
  }

  /** Sends the open block, if it holds something. */
  public void flush() {
    if (open.size() > 0) {
      out.accept(new Block(output, part, ByteBuffer.wrap(open.array(), 0, open.size())));
      open.clear();
    }
  }
}
