package com.example.evasion;

import dev.kindred.RelatedUsers;
import dev.kindred.model.Ranking;
import dev.kindred.model.Strategy;
import org.apache.crunch.MapFn;
import org.apache.crunch.PCollection;
import org.apache.crunch.PTable;
import org.apache.crunch.Pair;
import org.apache.crunch.Pipeline;
import org.apache.crunch.impl.mr.MRPipeline;
import org.apache.crunch.impl.mr.run.RuntimeParameters;
import org.apache.crunch.io.From;
import org.apache.crunch.io.To;
import org.apache.crunch.types.avro.Avros;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/**
 * Writes {@link BanEvasion#suspects} to a folder. A line of either input is a user, a tab, and that
 * user's list of IPs or the reason for that user's ban.
 */
public final class BanEvasionJob extends Configured implements Tool {
  /** The Hadoop property that names a {@link Strategy}. */
  static final String STRATEGY = "evasion.strategy";

  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new BanEvasionJob(), args));
  }

  @Override
  public int run(String[] args) {
    if (args.length != 3) {
      System.err.printf("Usage: BanEvasionJob [-D%s=SHARDED] IP_LISTS BANS OUT%n", STRATEGY);
      return 2;
    }
    // Hadoop's client jars have no DistCp.
    getConf().setBoolean(RuntimeParameters.FILE_TARGET_USE_DISTCP, false);
    Pipeline pipeline = new MRPipeline(BanEvasionJob.class, "ban evasion", getConf());

    PCollection<Ranking> rankings =
        RelatedUsers.create()
            .withMinShared(2)
            .withStrategy(getConf().getEnum(STRATEGY, Strategy.AUTO))
            .applyToIpLists(readTable(pipeline, args[0]));
    BanEvasion.suspects(rankings, readTable(pipeline, args[1])).write(To.textFile(args[2]));

    return pipeline.done().succeeded() ? 0 : 1;
  }

  private static PTable<String, String> readTable(Pipeline pipeline, String path) {
    return pipeline
        .read(From.textFile(path, Avros.strings()))
        .parallelDo(
            "split at the tab",
            new SplitAtTabFn(),
            Avros.tableOf(Avros.strings(), Avros.strings()));
  }

  private static final class SplitAtTabFn extends MapFn<String, Pair<String, String>> {
    @Override
    public Pair<String, String> map(String line) {
      String[] cells = line.split("\t", 2);
      return Pair.of(cells[0], cells.length == 2 ? cells[1] : "");
    }
  }
}
