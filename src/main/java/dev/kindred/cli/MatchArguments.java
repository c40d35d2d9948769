package dev.kindred.cli;

import dev.kindred.io.log.CleaningRecord;
import dev.kindred.io.log.Ids;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.log.Logs;
import dev.kindred.io.table.PartFormat;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.model.Strategy;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that say what to compute and where to put it. {@code plan} takes them too. */
final class MatchArguments {
  private static final MatchOptions DEFAULTS = MatchOptions.create();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description =
          "A .tsv, .csv or .jsonl file, or else a folder that the other commands, Hive, Spark and DuckDB read. Default: print TSV.")
  @Nullable String output;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "A folder's files: avro, parquet or hive. Default: avro.")
  @Nullable PartFormat format;

  @Option(names = "--overwrite", description = "Replace an earlier result.")
  boolean overwrite;

  @Option(
      names = "--evidence",
      description = "Also store the shared visits, for 'why', 'show --ip' and the report.")
  boolean evidence;

  @Option(
      names = "--frequent-ips",
      paramLabel = "K",
      converter = Converters.Limit.class,
      description = "Keep each user's K most used IPs, or 'all'. Default: 10.")
  int frequentIps = DEFAULTS.frequentIps();

  @Option(
      names = "--max-ip-users",
      paramLabel = "M",
      converter = Converters.Limit.class,
      description = "Drop IPs with more than M users, such as public exits. Default: no limit.")
  int maxIpUsers = DEFAULTS.maxIpUsers();

  @Option(
      names = "--min-shared",
      paramLabel = "S",
      converter = Converters.Positive.class,
      description = "Match only users who share at least S IPs. Default: 1.")
  int minShared = DEFAULTS.minShared();

  @Option(
      names = "--top",
      paramLabel = "N",
      converter = Converters.Limit.class,
      description = "Keep each user's N best matches, or 'all'. Default: 1000.")
  int top = DEFAULTS.top();

  @Option(
      names = "--rank",
      paramLabel = "RANK",
      description =
          "shared counts shared IPs; adamic-adar weighs rare ones more; jaccard divides by all the IPs of the two. Default: shared.")
  Rank rank = DEFAULTS.rank();

  @Option(
      names = "--max-gap",
      paramLabel = "TIME",
      converter = Converters.Gap.class,
      description =
          "Count an IP only if the two used it at most this far apart, such as 30d or 12h.")
  @Nullable Duration maxGap;

  @Option(
      names = "--only-users",
      paramLabel = "FILE",
      description = "Rank only the ids in this file, one a line. Anybody can be their match.")
  @Nullable String onlyUsers;

  @Option(
      names = "--join",
      paramLabel = "STRATEGY",
      description = "auto, shard-local, sharded, reduce, map or bucket. All give the same result.")
  Strategy join = Strategy.AUTO;

  TimeUse timeUse() {
    if (maxGap != null) {
      return TimeUse.REQUIRED;
    }
    return evidence ? TimeUse.IF_PRESENT : TimeUse.NONE;
  }

  PartFormat partFormat() {
    return format == null ? PartFormat.AVRO : format;
  }

  Computation computation(Logs logs, InputArguments input, Session session) throws IOException {
    MatchOptions options =
        DEFAULTS
            .withFrequentIps(frequentIps)
            .withMaxIpUsers(maxIpUsers)
            .withMinShared(minShared)
            .withTop(top)
            .withRank(rank)
            .withEvidence(evidence);
    if (onlyUsers != null) {
      boolean foldCase = CleaningRecord.foldsCase(logs.cleaning());
      options =
          options.withOnlyUsers(
              OptionFiles.lines("--only-users", onlyUsers, input.charset(), session).stream()
                  .map(id -> Ids.clean(id, foldCase))
                  .toList());
    }
    return new Computation(logs, maxGap == null ? options : options.withMaxGap(maxGap), join);
  }
}
