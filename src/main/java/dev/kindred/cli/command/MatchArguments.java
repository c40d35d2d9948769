package dev.kindred.cli.command;

import dev.kindred.cli.session.Computation;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.log.Logs;
import dev.kindred.io.part.PartFormat;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import java.io.IOException;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The arguments of {@code run} that say what to compute and where to put it. {@code plan} takes
 * them too.
 */
final class MatchArguments {
  @Mixin OutputArguments output;

  @Option(
      names = "--evidence",
      description = "Also store who shares which key, for 'why', 'show' and the report.")
  boolean evidence;

  @Option(
      names = "--rank",
      paramLabel = "RANK",
      description =
          "shared counts shared keys; adamic-adar weighs rare ones more; jaccard divides by all the keys of the two;"
              + " affinity asks how much of both users' activity is on rare keys. Default: shared.")
  Rank rank = Rank.SHARED;

  @Mixin ScoringArguments scoring;

  TimeUse timeUse() {
    return scoring.timeUse(evidence);
  }

  PartFormat partFormat() {
    return output.partFormat();
  }

  Computation computation(Logs logs, InputArguments input, Session session) throws IOException {
    if (rank != Rank.AFFINITY && (scoring.minScore != null || !scoring.weights.isEmpty())) {
      throw new UsageException("--min-score and --weight are for affinities. Add --rank affinity.");
    }
    MatchOptions defaults = MatchOptions.create().withRank(rank).withEvidence(evidence);
    return new Computation(logs, scoring.options(defaults, logs, input, session), scoring.join);
  }
}
