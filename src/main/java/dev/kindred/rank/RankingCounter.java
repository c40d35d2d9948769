package dev.kindred.rank;

import dev.kindred.model.Count;
import dev.kindred.shuffle.Task;

/** Counts a task's rankings for the summary. */
final class RankingCounter {
  private long rankings;
  private long cut;
  private long matches;

  RankingCounter(Task task) {
    task.atEnd(
        () -> {
          task.counters().add(Count.RANKINGS, rankings);
          task.counters().add(Count.RANKINGS_CUT, cut);
          task.counters().add(Count.MATCHES, matches);
        });
  }

  void add(int kept, int candidates) {
    rankings++;
    cut += kept < candidates ? 1 : 0;
    matches += kept;
  }
}
