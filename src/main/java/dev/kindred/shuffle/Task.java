package dev.kindred.shuffle;

import dev.kindred.model.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the code of one map or reduce task has to work with: outputs, counters and a heap budget.
 */
public final class Task {
  private final Consumer<Block> out;
  private final long heapBytes;
  private final Counters counters = new Counters();
  private final List<Runnable> finishers = new ArrayList<>();

  public Task(long heapBytes, Consumer<Block> out) {
    this.heapBytes = heapBytes;
    this.out = out;
  }

  /** Returns a dealer that is flushed when the task ends. */
  public PartitionedWriter dealer(Lane lane, int parts) {
    var dealer = new PartitionedWriter(lane, parts, out);
    atEnd(dealer::flush);
    return dealer;
  }

  /** Returns a writer of one part. Flush it before another part is begun. */
  public BlockWriter writer(Lane lane, int part) {
    return new BlockWriter(lane, part, out);
  }

  /** Returns the counters that this task has learnt. They are sent on when it ends. */
  public Counters counters() {
    return counters;
  }

  /** Returns how much heap the task's tables may take. */
  public long heapBytes() {
    return heapBytes;
  }

  /** Runs this when the task ends, before all that was registered earlier. */
  public void atEnd(Runnable finisher) {
    finishers.add(finisher);
  }

  public void finish() {
    while (!finishers.isEmpty()) {
      finishers.remove(finishers.size() - 1).run();
    }
    send(counters);
  }

  void send(Counters some) {
    var writer = writer(Lane.COUNTERS, 0);
    some.write(writer);
    writer.flush();
  }

  void send(Block block) {
    out.accept(block);
  }
}
