package dev.kindred.cli;

import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.log.Logs;
import dev.kindred.io.table.PartFormat;
import dev.kindred.io.table.Summary;
import dev.kindred.io.table.SummaryBuilder;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Visit;
import dev.kindred.run.Runner;
import dev.kindred.shuffle.Counters;
import dev.kindred.shuffle.Packed;
import dev.kindred.visit.VisitsTable;
import java.io.IOException;
import org.apache.crunch.Pipeline;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Store each user's logins from each IP as a Hive table.",
      "",
      "The table is bucketed and sorted by IP. It is an input to run, plan and visits, and gives the same result as the logs that made it.",
      ""
    },
    footerHeading = "%nA daily job:%n",
    footer = {
      "  kindred visits visits-01-30 logs/01-31.csv -o visits-01-31",
      "  kindred run visits-01-31 -o out --overwrite"
    })
final class VisitsCommand implements Subcommand {
  private static final int MOST_BUCKETS = 100_000;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "TABLE",
      required = true,
      description = "The table's folder.")
  String output;

  @Option(
      names = "--buckets",
      paramLabel = "N",
      converter = Converters.Positive.class,
      description = "The number of bucket files. Default: 128.")
  int buckets = 128;

  @Option(names = "--overwrite", description = "Replace an earlier table.")
  boolean overwrite;

  @Mixin InputArguments input;

  @Override
  public void run(Session session) throws IOException {
    if (buckets > MOST_BUCKETS) {
      throw new UsageException("--buckets can be at most %,d.".formatted(MOST_BUCKETS));
    }
    Place target = session.place(output);
    var guard = new OutputGuard(overwrite, null);
    Logs logs = input.open(session, TimeUse.IF_PRESENT, target, guard);
    StagedOutput table = session.hold(() -> StagedOutput.begin(target, guard));
    Runner runner = session.runner();
    Pipeline pipeline =
        runner.pipeline(logs.plainBytes(), runner.prefersMemPipeline(logs.plainBytes()));
    Packed<Visit> visits = VisitsTable.of(logs.logins(pipeline), buckets, null);
    Counters counters =
        runner.write(visits, table.draft(), PartFormat.AVRO, session.console().progress());
    logs.conclude(counters, MatchOptions.create());
    Summary summary =
        new SummaryBuilder(Summary.Kind.VISITS, PartFormat.AVRO, buckets)
            .kinds(logs.kinds())
            .cleaning(logs.cleaning())
            .inputs(logs.describe(), logs.skippedPartitions())
            .counters(counters, MatchOptions.create())
            .sources(logs.sources(session.conf()), logs.userKind())
            .complete(table.draft(), target);
    table.commit();
    SummaryText.print(summary, session.console());
    session.console().say("Wrote %s.".formatted(target));
  }
}
