package dev.kindred.login;

import dev.kindred.bytes.Slice;
import dev.kindred.model.Count;
import dev.kindred.model.LeftOut;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Counters.Group;
import dev.kindred.shuffle.task.Task;

/** Accounts for every row of a task: as used, or as left out for one reason. */
public final class RowCounter {
  private static final int EXAMPLES = 3;
  private static final int LONGEST_EXAMPLE = 100;

  private final Counters counters;
  private final long[] counts = new long[Count.values().length];
  private final long[] leftOut = new long[LeftOut.values().length];

  private final long[] beforeSplit = new long[leftOut.length];
  private final boolean countedBefore;

  public RowCounter(Task task) {
    this(task, false);
  }

  /** Of rows that were counted before, it counts only those that are left out after all. */
  RowCounter(Task task, boolean countedBefore) {
    this.countedBefore = countedBefore;
    counters = task.counters();
    task.atEnd(this::finish);
  }

  /** Gives the next split examples of its own, so that they do not depend on who reads it. */
  public void beginSplit() {
    System.arraycopy(leftOut, 0, beforeSplit, 0, leftOut.length);
  }

  public void add(Count count, long number) {
    counts[count.ordinal()] += number;
  }

  /** Counts a row, and keeps the cell that caused it as one of the first few examples. */
  public void leaveOut(LeftOut reason, Slice cell) {
    boolean wanted = wantsExample(reason);
    leftOut[reason.ordinal()]++;
    if (wanted && !cell.isEmpty()) {
      int length = Math.min(cell.length(), LONGEST_EXAMPLE);
      counters.addExample(reason, new Slice().set(cell.array(), cell.from(), length).toString());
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
    return get(reason) - beforeSplit[reason.ordinal()] < EXAMPLES;
  }

  private void finish() {
    long allLeftOut = 0;
    for (LeftOut reason : LeftOut.values()) {
      allLeftOut += get(reason);
      counters.add(Group.LEFT_OUT, reason.name(), get(reason));
    }
    if (countedBefore) {
      return;
    }
    add(Count.ROWS_READ, counts[Count.ROWS_USED.ordinal()] + allLeftOut);
    for (Count count : Count.values()) {
      counters.add(count, counts[count.ordinal()]);
    }
  }
}
