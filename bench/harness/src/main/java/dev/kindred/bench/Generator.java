package dev.kindred.bench;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/**
 * Writes a workload's rows.
 *
 * <p>Cached files and published figures depend on every byte, and so on the order in which random
 * numbers are drawn. To change a shape, give it a new name.
 */
final class Generator {
  private static final long FIRST_SECOND = Instant.parse("2026-01-01T00:00:00Z").getEpochSecond();
  private static final long SECONDS = Duration.ofDays(30).toSeconds();
  private static final long EVENTS_PER_USER = 10;

  private final Workload workload;
  private final Population population;

  Generator(Workload workload) {
    this.workload = workload;
    population = new Population(workload);
  }

  void write(Path file) throws IOException {
    var random = new SplittableRandom(workload.seed());
    try (Writer out = Files.newBufferedWriter(file)) {
      if (workload.shape().hasLists()) {
        writeLists(random, out);
      } else {
        writeEvents(random, out);
      }
    }
  }

  /** Logins are evenly spaced in time, and users with low numbers log in most. */
  private void writeEvents(SplittableRandom random, Writer out) throws IOException {
    out.write(Event.HEADER + "\n");
    long events = EVENTS_PER_USER * workload.users();
    for (long event = 0; event < events; event++) {
      int user = (int) (workload.users() * Math.pow(random.nextDouble(), 1.5));
      String ip = population.drawIp(population.placesOf(user), random);
      Instant time = Instant.ofEpochSecond(FIRST_SECOND + event * SECONDS / events);
      out.write(new Event(population.idOf(user), ip, time.toString()).join(",") + "\n");
    }
  }

  private void writeLists(SplittableRandom random, Writer out) throws IOException {
    out.write("user_id\tips\n");
    for (int user = 0; user < workload.users(); user++) {
      List<Long> places = population.placesOf(user);
      var row = new StringJoiner(",", population.idOf(user) + "\t", "\n");
      int logins = 5 + random.nextInt(31);
      for (int login = 0; login < logins; login++) {
        row.add(population.drawIp(places, random));
      }
      out.write(row.toString());
    }
  }
}
