package dev.kindred.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kindred.model.Ranking;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What features need besides the log. Kindred's own outputs are made afresh for each benchmark, in
 * its scratch folder, since another build may write them differently.
 */
final class Fixtures {
  static final int RANGES = 10_000;
  static final int WATCHED_USERS = 1000;

  private final Workload workload;
  private final Map<Job, Path> results = new HashMap<>();
  private @Nullable Totals totals;

  Fixtures(Workload workload) {
    this.workload = workload;
  }

  /** Returns the totals of the plain run, which every other route to the result must match. */
  Totals totals() throws IOException {
    if (totals == null) {
      totals = Results.totals(result());
    }
    return totals;
  }

  Path result() throws IOException {
    return resultOf(Project.run(workload.file()));
  }

  Path resultWithEvidence() throws IOException {
    return resultOf(Project.run(workload.file(), "--evidence"));
  }

  Path leads() throws IOException {
    return resultOf(Project.kindred("leads", workload.file(), "-o", Job.OUT));
  }

  Job visits() throws IOException {
    return Project.kindred("visits", workload.file(), "-o", Job.OUT);
  }

  Path visitsTable() throws IOException {
    return resultOf(visits());
  }

  String user() throws IOException {
    return Results.lateRanking(result()).getUserId();
  }

  /** Returns {@code kindred why} for {@link #user} and that user's best match. */
  Job why() throws IOException {
    Ranking ranking = Results.lateRanking(result());
    return Project.kindred(
        "why", resultWithEvidence(), ranking.getUserId(), ranking.getMatches().get(0).getUserId());
  }

  String sharedIp() throws IOException {
    return new ObjectMapper()
        .readTree(Trial.output(why().withArguments("--json")))
        .required("ip")
        .asText();
  }

  /** Returns a file of /24 networks, scattered over the addresses that workloads use. */
  Path ranges() throws IOException {
    Stream<String> networks =
        new SplittableRandom(workload.seed())
            .longs()
            .mapToObj(bits -> Population.ipv4(bits & ~0xffffL) + "/24");
    return workload.derived(
        "ranges", file -> Files.write(file, networks.distinct().limit(RANGES).toList()));
  }

  /** Returns a file with the ids of the first users to log in. */
  Path watchedUsers() throws IOException {
    Path log = workload.file();
    return workload.derived(
        "users",
        file -> {
          try (Stream<String> rows = Files.lines(log)) {
            Stream<String> ids = rows.skip(1).map(row -> Event.parse(row).user());
            Files.write(file, ids.distinct().limit(WATCHED_USERS).toList());
          }
        });
  }

  private Path resultOf(Job job) throws IOException {
    Path result = results.get(job);
    if (result == null) {
      result = Trial.run(job).result(); // Left open: bench/run deletes the scratch folder.
      results.put(job, result);
    }
    return result;
  }
}
