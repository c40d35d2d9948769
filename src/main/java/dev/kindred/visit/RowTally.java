package dev.kindred.visit;

import dev.kindred.block.Facts;
import dev.kindred.block.Facts.Topic;
import dev.kindred.block.Task;
import dev.kindred.kernel.Slice;
import dev.kindred.model.Count;
import dev.kindred.model.LeftOut;

/** Accounts for every row of a task: as used, or as left out for one reason. */
public final class RowTally {
  private static final int EXAMPLES = 3;
  private static final int LONGEST_EXAMPLE = 100;

  private final Facts facts;
  private final long[] counts = new long[Count.values().length];
  private final long[] leftOut = new long[LeftOut.values().length];

  public RowTally(Task task) {
    facts = task.facts();
    task.atEnd(this::finish);
  }

  public void add(Count count, long number) {
    counts[count.ordinal()] += number;
  }

  /** Counts a row, and keeps the cell that caused it as one of the first few examples. */
  public void leaveOut(LeftOut reason, Slice cell) {
    if (leftOut[reason.ordinal()]++ < EXAMPLES && !cell.isEmpty()) {
      int length = Math.min(cell.length(), LONGEST_EXAMPLE);
      facts.addExample(reason, new Slice().set(cell.array(), cell.from(), length).toString());
    }
  }

  /** Counts rows that have no example. */
  public void leaveOut(LeftOut reason, long rows) {
    leftOut[reason.ordinal()] += rows;
  }

  public long get(LeftOut reason) {
    return leftOut[reason.ordinal()];
  }

  /** Says whether a further example for this reason would be kept. */
  public boolean wantsExample(LeftOut reason) {
    return get(reason) < EXAMPLES;
  }

  private void finish() {
    add(Count.ROWS_READ, counts[Count.ROWS_USED.ordinal()]);
    for (LeftOut reason : LeftOut.values()) {
      add(Count.ROWS_READ, get(reason));
      facts.add(Topic.LEFT_OUT, reason.name(), get(reason));
    }
    for (Count count : Count.values()) {
      facts.add(count, counts[count.ordinal()]);
    }
  }
}
