package dev.kindred.rank;

import dev.kindred.block.Task;
import dev.kindred.model.Count;

/** Counts a task's rankings for the summary. */
public final class RankingTally {
  private long rankings;
  private long cut;
  private long matches;

  public RankingTally(Task task) {
    task.atEnd(
        () -> {
          task.facts().add(Count.RANKINGS, rankings);
          task.facts().add(Count.RANKINGS_CUT, cut);
          task.facts().add(Count.MATCHES, matches);
        });
  }

  public void add(int kept, int candidates) {
    rankings++;
    cut += kept < candidates ? 1 : 0;
    matches += kept;
  }
}
