package dev.kindred.bench;

import com.google.common.collect.ImmutableList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LongSummaryStatistics;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code bench/run joins}. */
@Command(
    name = "joins",
    description =
        "Time each --join strategy on one hot IP, and show how evenly it spreads the links.")
final class JoinsCommand implements Callable<Integer> {
  /** On one exit, these make about a million links. */
  private static final int USUAL_USERS = 1000;

  private static final int REDUCERS = 8;
  private static final ImmutableList<String> STRATEGIES =
      ImmutableList.of("shard-local", "sharded", "reduce", "map", "bucket");

  @Mixin Settings settings;

  @Override
  public Integer call() throws IOException {
    Path log = settings.workload(Shape.ONE_EXIT, USUAL_USERS).file();
    Table table =
        Table.begin("`--join`", "s", "MiB", "links", "join tasks", "largest task's share");
    for (String strategy : STRATEGIES) {
      Job job =
          Project.run(log, "--join", strategy, "--top", "all")
              .withArguments("-Dmapreduce.job.reduces=" + REDUCERS)
              .withArguments("-Dkindred.in-memory.bytes=0"); // MapReduce, however small the log.
      Measurement time = settings.measure(job);
      LongSummaryStatistics links = linksByTask(job, strategy);
      table.row(
          Table.code(strategy),
          time.secondsText(),
          time.mibText(),
          Table.count(links.getSum()),
          Table.count(links.getCount()),
          "%.1f%%".formatted(100.0 * links.getMax() / links.getSum()));
    }
    return 0;
  }

  /**
   * Runs the job once more, with Hadoop's log. With no match cut, the sum of {@code shared_ips} is
   * the number of links. That checks every strategy's result, and it measures the shard-local join,
   * which has no link records to count but writes one part for each reducer.
   */
  private static LongSummaryStatistics linksByTask(Job job, String strategy) throws IOException {
    try (Trial trial = Trial.run(job.withArguments("--verbose"))) {
      long links = Results.links(trial.result());
      LongSummaryStatistics byPart =
          Results.totalsByPart(trial.result()).stream()
              .mapToLong(Totals::sharedIps)
              .summaryStatistics();
      if (byPart.getSum() != links || byPart.getCount() != REDUCERS) {
        throw new BenchException(
            "--join %s gave %d links in %d parts, and should give %d in %d"
                .formatted(strategy, byPart.getSum(), byPart.getCount(), links, REDUCERS));
      }
      return strategy.equals("shard-local")
          ? byPart
          : TaskCounters.firstToWrite(links, trial.log());
    }
  }
}
