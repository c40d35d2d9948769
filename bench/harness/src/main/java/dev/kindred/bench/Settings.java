package dev.kindred.bench;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that measures. */
final class Settings {
  @Option(
      names = "--users",
      paramLabel = "N",
      converter = Count.class,
      description = "The number of users, in place of the usual one.")
  @Nullable Integer users;

  @Option(names = "--seed", paramLabel = "S", description = "The generator's seed. Default: 1.")
  long seed = 1;

  @Option(
      names = "--runs",
      paramLabel = "R",
      converter = Count.class,
      description = "Take the median of R runs. Default: 3.")
  int runs = 3;

  Workload workload(Shape shape, int usualUsers) {
    return new Workload(shape, users(usualUsers), seed);
  }

  int users(int usual) {
    return users == null ? usual : users;
  }

  Measurement measure(Job job) throws IOException {
    return measureInTurn(List.of(job)).get(0);
  }

  /**
   * Returns each job's medians. The jobs take turns, so that a slow spell of the machine falls on
   * all of them. Each one's first result is checked, off the clock.
   */
  List<Measurement> measureInTurn(List<Job> jobs) throws IOException {
    List<List<Measurement>> samples =
        jobs.stream().<List<Measurement>>map(job -> new ArrayList<>()).toList();
    for (int run = 0; run < runs; run++) {
      for (int turn = 0; turn < jobs.size(); turn++) {
        try (Trial trial = Trial.run(jobs.get(turn))) {
          samples.get(turn).add(trial.measurement());
          if (run == 0) {
            jobs.get(turn).check().accept(trial.result());
          }
        }
      }
    }
    return samples.stream().map(Measurement::median).toList();
  }
}
