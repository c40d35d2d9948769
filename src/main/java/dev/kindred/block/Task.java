package dev.kindred.block;

import dev.kindred.model.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What the code of one map or reduce task has to work with: outputs, facts and a heap budget. */
public final class Task {
  private final Consumer<Block> out;
  private final long heapBytes;
  private final Facts facts = new Facts();
  private final List<Runnable> finishers = new ArrayList<>();

  public Task(long heapBytes, Consumer<Block> out) {
    this.heapBytes = heapBytes;
    this.out = out;
  }

  /** Returns a dealer that is flushed when the task ends. */
  public Dealer dealer(Lane lane, int parts) {
    var dealer = new Dealer(lane, parts, out);
    atEnd(dealer::flush);
    return dealer;
  }

  /** Returns a writer of one part. Flush it before another part is begun. */
  public BlockWriter writer(Lane lane, int part) {
    return new BlockWriter(lane, part, out);
  }

  /** Returns the facts that this task has learnt. They are sent on when it ends. */
  public Facts facts() {
    return facts;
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
    send(facts);
  }

  void send(Facts some) {
    var writer = writer(Lane.FACTS, 0);
    some.write(writer);
    writer.flush();
  }

  void send(Block block) {
    out.accept(block);
  }
}
