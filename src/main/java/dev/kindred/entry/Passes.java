package dev.kindred.entry;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.Task;
import java.util.function.Consumer;

/** Reads a partition of packed entries in as many passes as it takes for each to fit the heap. */
public abstract class Passes implements Consumer<Part> {
  private static final long SEED = 0x13198a2e03707344L;

  /** A table's heap for each packed byte, if no entry repeats and its arrays have just doubled. */
  private static final int TABLE_BYTES_PER_BYTE = 8;

  private final Task task;
  private final Layout layout;
  private final VisitBatch batch;
  private final VisitEntry scanned = new VisitEntry();
  private final Slice grouping;
  private final Bytes selected = new Bytes();

  /** The entries of one user, or of one key, as {@code by} says, share a pass. */
  protected Passes(Task task, Layout layout, Partitioning by) {
    this.task = task;
    this.layout = layout;
    batch = new VisitBatch(layout);
    grouping = by == Partitioning.BY_USER ? scanned.user : scanned.key;
  }

  protected abstract void add(VisitBatch entries);

  /** Puts out what was added, and forgets it. */
  protected abstract void endPass();

  @Override
  public final void accept(Part part) {
    long passes = 1 + part.bytes() * TABLE_BYTES_PER_BYTE / task.heapBytes();
    for (int i = 0; i < passes; i++) {
      int pass = i;
      part.forEach(block -> addAll(passes == 1 ? block : select(block, pass, passes)));
      endPass();
      task.progress((pass + 1.0) / passes);
    }
  }

  private Cursor select(Cursor block, int pass, long passes) {
    selected.clear();
    while (block.hasMore()) {
      scanned.read(block, layout);
      if ((grouping.hash(SEED) >>> 32) % passes == pass) {
        scanned.write(selected, layout);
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
