package dev.kindred.ranking;

import dev.kindred.model.Count;
import dev.kindred.shuffle.task.Task;

/** Counts a task's rankings for the summary. */
public final class RankingCounter {
  private long rankings;
  private long cut;
  private long matches;

  public RankingCounter(Task task) {
    task.atEnd(
        () -> {
          task.counters().add(Count.RANKINGS, rankings);
          task.counters().add(Count.RANKINGS_CUT, cut);
          task.counters().add(Count.MATCHES, matches);
        });
  }

  public void add(int kept, int candidates) {
    rankings++;
    cut += kept < candidates ? 1 : 0;
    matches += kept;
  }
}
