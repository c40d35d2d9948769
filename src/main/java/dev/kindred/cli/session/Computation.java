package dev.kindred.cli.session;

import dev.kindred.RelatedUsers;
import dev.kindred.io.fs.Place;
import dev.kindred.io.log.Logs;
import dev.kindred.io.part.PartFormat;
import dev.kindred.io.table.StoredResult;
import dev.kindred.io.table.Summary;
import dev.kindred.io.table.SummaryBuilder;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.model.Strategy;
import dev.kindred.run.Runner;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.task.Counters;
import java.io.IOException;
import org.apache.crunch.Pipeline;

/** The rankings of some logs, as {@code run}, {@code leads} and {@code plan} ask for them. */
public record Computation(Logs logs, MatchOptions options, Strategy join) {
  /** Says whether it runs on MemPipeline, which would hold all of a classic join's links. */
  public boolean staysInMemory(Runner runner) {
    return join.resolve() == Strategy.SHARD_LOCAL && runner.prefersMemPipeline(logs.plainBytes());
  }

  /** Plans the whole run on a pipeline. */
  public Packed<Ranking> addTo(Pipeline pipeline) {
    return RelatedUsers.create()
        .withOptions(options)
        .withStrategy(join)
        .rank(logs.logins(pipeline, options));
  }

  /** Runs, and returns a result that lasts as long as the session. */
  public StoredResult inScratch(Session session) throws IOException {
    Place folder = session.runner().scratch().child("result");
    store(folder, folder, PartFormat.AVRO, session);
    return StoredResult.open(folder);
  }

  /** Runs, and writes the result into a folder that is to be moved to {@code destination}. */
  public Summary store(Place folder, Place destination, PartFormat format, Session session)
      throws IOException {
    Runner runner = session.runner();
    Pipeline pipeline = runner.pipeline(logs.plainBytes(), staysInMemory(runner));
    Packed<Ranking> rankings = addTo(pipeline);
    Counters counters = runner.write(rankings, folder, format, session.console().progress());
    logs.conclude(counters, options);
    return new SummaryBuilder(Summary.Kind.RESULT, format, rankings.sizing().shards())
        .options(options, join)
        .kinds(logs.kinds())
        .cleaning(logs.cleaning())
        .inputs(logs.describe(), logs.skippedPartitions())
        .counters(counters, options)
        .complete(folder, destination);
  }
}
