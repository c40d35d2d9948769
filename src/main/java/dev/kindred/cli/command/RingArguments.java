package dev.kindred.cli.command;

import dev.kindred.cli.session.UsageException;
import dev.kindred.io.table.StoredResult;
import dev.kindred.ring.Rings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that say which matches make a ring. */
final class RingArguments {

  @Option(
      names = "--min-score",
      paramLabel = "S",
      converter = Converters.Score.class,
      description = "Join users only by affinities of at least S. Default: 0.25.")
  @Nullable Double minScore;

  @Option(
      names = "--min-shared",
      paramLabel = "S",
      converter = Converters.Positive.class,
      description = "Join users only by matches of at least S keys. Default: 2; 1 with affinities.")
  @Nullable Integer minShared;

  @Option(
      names = "--max-ip-users",
      paramLabel = "M",
      converter = Converters.Limit.class,
      description =
          "Leave out matches whose rarest key has more than M users, or 'all' for no limit. Default: 20; all with affinities.")
  @Nullable Integer maxIpUsers;

  /** Returns the defaults for this result, with what was given in their place. */
  Rings rings(StoredResult result) {
    Rings rings = Rings.defaultsFor(result.summary().options().rank());
    if (minScore != null) {
      if (!result.hasAffinities()) {
        throw new UsageException(
            "--min-score needs a result with affinities, which 'kindred leads INPUT -o FOLDER' makes.");
      }
      rings = rings.withMinScore(minScore);
    }
    return rings
        .withMinShared(minShared == null ? rings.minShared() : minShared)
        .withMaxIpUsers(maxIpUsers == null ? rings.maxIpUsers() : maxIpUsers);
  }
}
