package dev.kindred.cli.command;

import dev.kindred.cli.session.OutputGuard;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.cli.text.SummaryText;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.log.Logs;
import dev.kindred.io.part.PartFormat;
import dev.kindred.io.table.Summary;
import dev.kindred.io.table.SummaryBuilder;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Visit;
import dev.kindred.run.Runner;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.visit.VisitsTable;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.apache.crunch.Pipeline;
import org.jspecify.annotations.Nullable;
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
      "  kindred visits table logs/01-31.csv --expire 90d -o table --overwrite",
      "  kindred run table -o out --overwrite"
    })
public final class VisitsCommand implements Subcommand {
  private static final int USUAL_BUCKETS = 128;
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
      description =
          "The number of bucket files. Default: as in the table that is replaced, or 128.")
  @Nullable Integer buckets;

  @Option(
      names = "--expire",
      paramLabel = "TIME",
      description =
          "Drop the visits whose last login is before this date, or longer ago than 90d or the like.")
  @Nullable String expire;

  @Option(
      names = "--overwrite",
      description = "Replace an earlier table, which may be an input too.")
  boolean overwrite;

  @Mixin InputArguments input;

  @Override
  public void run(Session session) throws IOException {
    if (buckets != null && buckets > MOST_BUCKETS) {
      throw new UsageException("--buckets can be at most %,d.".formatted(MOST_BUCKETS));
    }
    OutputArguments.requireFolderName(output, "A visits table is a folder, such as -o table.");
    Place target = session.place(output);
    var guard = new OutputGuard(overwrite, null);
    Instant expiry = InputArguments.time("--expire", expire);
    TimeUse times = expiry == null ? TimeUse.IF_PRESENT : TimeUse.REQUIRED;
    StagedOutput table;
    Logs logs;
    int parts = Objects.requireNonNullElse(buckets, USUAL_BUCKETS);
    if (isAnInput(target, session)) {
      // Claimed before it is read, so that two runs cannot each add to the same old table.
      table = session.hold(() -> StagedOutput.begin(target, guard));
      logs = input.open(session, times);
      parts = Objects.requireNonNullElse(buckets, Summary.read(target).parts());
    } else {
      logs = input.open(session, times, target, guard);
      table = session.hold(() -> StagedOutput.begin(target, guard));
    }
    Runner runner = session.runner();
    Pipeline pipeline =
        runner.pipeline(logs.plainBytes(), runner.prefersMemPipeline(logs.plainBytes()));
    Packed<Visit> visits = VisitsTable.of(logs.logins(pipeline), parts, expiry);
    Counters counters =
        runner.write(visits, table.draft(), PartFormat.AVRO, session.console().progress());
    logs.conclude(counters, MatchOptions.create());
    Summary summary =
        new SummaryBuilder(Summary.Kind.VISITS, PartFormat.AVRO, parts)
            .kinds(logs.kinds())
            .cleaning(logs.cleaning())
            .inputs(logs.describe(), logs.skippedPartitions())
            .counters(counters, MatchOptions.create())
            .sources(logs.sources(counters, expiry, session.conf()))
            .complete(table.draft(), target);
    table.commit();
    SummaryText.print(summary, session.console());
    session.console().say("Wrote %s.".formatted(target));
  }

  /** Says whether the output is a stored table that is named as an input too. */
  private boolean isAnInput(Place target, Session session) throws IOException {
    StagedOutput.recover(target);
    for (String name : Summary.isIn(target) ? input.inputs : List.<String>of()) {
      Place place = session.place(name);
      if (place.exists() && place.real().path().equals(target.real().path())) {
        return true;
      }
    }
    return false;
  }
}
