package dev.kindred.cli;

import dev.kindred.io.table.StoredResult;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ring;
import dev.kindred.ring.Rings;
import dev.kindred.run.Runner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.crunch.Pipeline;
import picocli.CommandLine.Option;

/** The arguments that say which matches make a ring, and the run that finds the rings. */
final class RingArguments {

  @Option(
      names = "--min-shared",
      paramLabel = "S",
      converter = Converters.Positive.class,
      description = "Join users only by matches of at least S IPs. Default: 2.")
  int minShared = Rings.create().minShared();

  @Option(
      names = "--max-ip-users",
      paramLabel = "M",
      converter = Converters.Limit.class,
      description = "Leave out matches whose rarest IP has more than M users. Default: no limit.")
  int maxIpUsers = MatchOptions.ALL;

  Rings rings() {
    return Rings.create().withMinShared(minShared).withMaxIpUsers(maxIpUsers);
  }

  /** Returns a result's rings, the largest first. */
  List<Ring> find(StoredResult result, Session session) throws IOException {
    Runner runner = session.runner();
    Pipeline pipeline = runner.pipeline(result.bytes(), runner.prefersMemPipeline(result.bytes()));
    Iterable<Ring> found = rings().applyToParts(result.readParts(pipeline)).materialize();
    runner.run(pipeline, session.console().progress());
    List<Ring> rings = new ArrayList<>();
    found.forEach(ring -> rings.add(Ring.newBuilder(ring).build())); // A reader reuses its record.
    rings.sort(Rings.LARGEST_FIRST);
    return rings;
  }
}
