package dev.kindred.visit;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.shuffle.Spool;
import dev.kindred.shuffle.Task;

/** Reads a partition of packed visits in as many passes as it takes for each to fit in the heap. */
abstract class Passes {
  private static final long SEED = 0x13198a2e03707344L;

  /** A table's heap for each packed byte, if no entry repeats and its arrays have just doubled. */
  private static final int TABLE_BYTES_PER_BYTE = 8;

  final VisitEntry entry = new VisitEntry();
  private final Task task;
  private final Layout layout;
  private final VisitBatch batch;
  private final Bytes selected = new Bytes();

  Passes(Task task, Layout layout) {
    this.task = task;
    this.layout = layout;
    batch = new VisitBatch(layout);
  }

  abstract void add(VisitBatch visits);

  /** Puts out what was added, and forgets it. */
  abstract void endPass();

  /** Entries with the same {@code key}, which is a field of {@link #entry}, share a pass. */
  final void read(Spool blocks, Slice key) {
    long passes = 1 + blocks.bytes() * TABLE_BYTES_PER_BYTE / task.heapBytes();
    for (int i = 0; i < passes; i++) {
      int pass = i;
      blocks.forEach(block -> addAll(passes == 1 ? block : select(block, key, pass, passes)));
      endPass();
    }
  }

  private Cursor select(Cursor block, Slice key, int pass, long passes) {
    selected.clear();
    while (block.hasMore()) {
      entry.read(block, layout);
      if ((key.hash(SEED) >>> 32) % passes == pass) {
        entry.write(selected, layout);
      }
    }
    return new Cursor().set(selected.array(), 0, selected.size());
  }

  private void addAll(Cursor entries) {
    while (entries.hasMore()) {
      batch.read(entries);
      add(batch);
    }
  }
}
