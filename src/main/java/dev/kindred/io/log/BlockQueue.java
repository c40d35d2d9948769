package dev.kindred.io.log;

import dev.kindred.model.Block;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Holds copies of blocks until they are asked for. It reuses a buffer, which so stays in cache. */
final class BlockQueue {
  private final Queue<Block> waiting = new ArrayDeque<>();
  private @Nullable ByteBuffer free;

  void add(Block block) {
    int size = block.getEntries().remaining();
    ByteBuffer copy =
        free != null && free.capacity() >= size ? free : ByteBuffer.allocate(size + 256);
    free = null;
    copy.clear().put(block.getEntries().duplicate()).flip();
    waiting.add(new Block(block.getLane(), block.getPart(), copy));
  }

  boolean isEmpty() {
    return waiting.isEmpty();
  }

  /** Returns the oldest block, which lasts until the next {@link #add}, or null. */
  @Nullable Block poll() {
    Block block = waiting.poll();
    free = block == null ? null : block.getEntries();
    return block;
  }
}
