package dev.kindred.list;

import dev.kindred.entry.Passes;
import dev.kindred.entry.VisitBatch;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.Task;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Builds the lists of a partition's keys, and hands over those that are not crowded. */
final class ListWorker extends Passes {
  private final KeyLists lists;
  private final int fewestUsers;
  private final int mostUsers;
  private final @Nullable KeyCensus census;
  private final IntConsumer out;

  /** {@code out} takes the number that a key has in {@code lists}. */
  ListWorker(
      Task task,
      KeyLists lists,
      int fewestUsers,
      int mostUsers,
      boolean countedBefore,
      IntConsumer out) {
    super(task, lists.layout(), Partitioning.BY_KEY);
    this.lists = lists;
    this.fewestUsers = fewestUsers;
    this.mostUsers = mostUsers;
    this.out = out;
    census = countedBefore ? null : new KeyCensus(task, mostUsers);
  }

  @Override
  protected void add(VisitBatch visits) {
    lists.add(visits);
  }

  @Override
  protected void endPass() {
    IntList keys = lists.withUsers(fewestUsers);
    if (census != null) {
      census.take(lists, keys);
    }
    for (int i = 0; i < keys.size(); i++) {
      if (lists.usersOf(keys.getInt(i)) <= mostUsers) {
        out.accept(keys.getInt(i));
      }
    }
    lists.clear();
  }
}
