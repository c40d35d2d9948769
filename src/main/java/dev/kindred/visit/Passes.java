package dev.kindred.visit;

import dev.kindred.block.Spool;
import dev.kindred.block.Task;
import dev.kindred.kernel.Layout;
import dev.kindred.kernel.Slice;
import dev.kindred.kernel.VisitEntry;

/** Reads a partition of packed visits in as many passes as it takes for each to fit in the heap. */
abstract class Passes {
  private static final long SEED = 0x13198a2e03707344L;

  /** A table's heap for each packed byte, if no entry repeats and its arrays have just doubled. */
  private static final int TABLE_BYTES_PER_BYTE = 8;

  final VisitEntry entry = new VisitEntry();
  private final Task task;
  private final Layout layout;

  Passes(Task task, Layout layout) {
    this.task = task;
    this.layout = layout;
  }

  /** Takes {@link #entry}. */
  abstract void add();

  /** Puts out what was added, and forgets it. */
  abstract void endPass();

  /** Entries with the same {@code key}, which is a field of {@link #entry}, share a pass. */
  final void read(Spool blocks, Slice key) {
    long passes = 1 + blocks.bytes() * TABLE_BYTES_PER_BYTE / task.heapBytes();
    for (int i = 0; i < passes; i++) {
      int pass = i;
      blocks.forEach(
          block -> {
            while (block.hasMore()) {
              entry.read(block, layout);
              if (passes == 1 || (key.hash(SEED) >>> 32) % passes == pass) {
                add();
              }
            }
          });
      endPass();
    }
  }
}
