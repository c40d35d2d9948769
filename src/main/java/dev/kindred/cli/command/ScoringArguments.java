package dev.kindred.cli.command;

import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.log.Logs;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Strategy;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/**
 * The arguments that say what makes a match. {@code run} and {@code leads} differ in the defaults.
 */
final class ScoringArguments {
  @Option(
      names = "--min-score",
      paramLabel = "S",
      converter = Converters.Score.class,
      description = "The lowest affinity that is a match. Default: 0.25; 0.05 for leads --banned.")
  @Nullable Double minScore;

  @Option(
      names = "--weight",
      paramLabel = "KIND=W",
      description =
          "Multiply what a kind of key adds to an affinity, such as card_hash=3 or ip=0.5. Default: 1. Repeats.")
  Map<String, Double> weights = new LinkedHashMap<>();

  @Option(
      names = "--frequent-ips",
      paramLabel = "K",
      converter = Converters.Limit.class,
      description =
          "Keep each user's K most used keys of each kind, or 'all'. Default: 10; all for leads.")
  @Nullable Integer frequentIps;

  @Option(
      names = "--max-ip-users",
      paramLabel = "M",
      converter = Converters.Limit.class,
      description = "Drop keys with more than M users, such as public exits. Default: no limit.")
  int maxIpUsers = MatchOptions.ALL;

  @Option(
      names = "--min-shared",
      paramLabel = "S",
      converter = Converters.Positive.class,
      description = "Match only users who share at least S keys. Default: 1.")
  int minShared = 1;

  @Option(
      names = "--top",
      paramLabel = "N",
      converter = Converters.Limit.class,
      description = "Keep each user's N best matches, or 'all'. Default: 1000; all for leads.")
  @Nullable Integer top;

  @Option(
      names = "--max-gap",
      paramLabel = "TIME",
      converter = Converters.Gap.class,
      description =
          "Count a key only if the two users' periods on it, from first login to last, overlap or are at most"
              + " this far apart, such as 30d or 12h. Single logins are not compared.")
  @Nullable Duration maxGap;

  @Option(
      names = "--only-users",
      paramLabel = "FILE",
      description =
          "Rank only these users: one id a line, or a table with a user column. Anybody can be their match.")
  @Nullable String onlyUsers;

  @Option(
      names = "--join",
      paramLabel = "STRATEGY",
      description = "auto, shard-local, sharded, reduce, map or bucket. All give the same result.")
  Strategy join = Strategy.AUTO;

  TimeUse timeUse(boolean evidence) {
    if (maxGap != null) {
      return TimeUse.REQUIRED;
    }
    return evidence ? TimeUse.IF_PRESENT : TimeUse.NONE;
  }

  /** Returns the defaults, with what was given in their place. */
  MatchOptions options(MatchOptions defaults, Logs logs, InputArguments input, Session session)
      throws IOException {
    MatchOptions options =
        defaults
            .withMinScore(minScore == null ? defaults.minScore() : minScore)
            .withFrequentIps(frequentIps == null ? defaults.frequentIps() : frequentIps)
            .withTop(top == null ? defaults.top() : top)
            .withMaxIpUsers(maxIpUsers)
            .withMinShared(minShared);
    for (Map.Entry<String, Double> weight : weights.entrySet()) {
      MatchOptions before = options;
      UsageException.check("--weight", () -> logs.kinds().number(weight.getKey()));
      options =
          UsageException.check(
              "--weight", () -> before.withWeight(weight.getKey(), weight.getValue()));
    }
    if (onlyUsers != null) {
      options =
          options.withOnlyUsers(input.users("--only-users", onlyUsers, logs.cleaning(), session));
    }
    return maxGap == null ? options : options.withMaxGap(maxGap);
  }
}
