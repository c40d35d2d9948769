package dev.kindred.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Iterators;
import dev.kindred.model.Match;
import dev.kindred.model.Ranking;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.specific.SpecificDatumReader;

/** Reads a folder of Kindred's rankings in Avro. */
final class Results {
  private Results() {}

  static Totals totals(Path result) throws IOException {
    return totalsByPart(result).stream().reduce(Totals.NONE, Totals::plus);
  }

  static List<Totals> totalsByPart(Path result) throws IOException {
    List<Totals> totals = new ArrayList<>();
    for (Path part : parts(result)) {
      long rows = 0;
      long sharedIps = 0;
      try (DataFileReader<Ranking> rankings = open(part)) {
        for (Ranking ranking : rankings) {
          rows += ranking.getMatches().size();
          sharedIps += ranking.getMatches().stream().mapToLong(Match::getSharedIps).sum();
        }
      }
      totals.add(new Totals(rows, sharedIps));
    }
    return totals;
  }

  /** Returns the last ranking of a part, so that looking it up is not the easiest case. */
  static Ranking lateRanking(Path result) throws IOException {
    for (Path part : parts(result)) {
      try (DataFileReader<Ranking> rankings = open(part)) {
        if (rankings.hasNext()) {
          return Objects.requireNonNull(Iterators.getLast(rankings));
        }
      }
    }
    throw new BenchException("no two users match. Ask for more --users.");
  }

  /** Returns the size of the self-join, as the run's summary states it. */
  static long links(Path result) throws IOException {
    return new ObjectMapper()
        .readTree(result.resolve("_summary.json").toFile())
        .required("links")
        .asLong();
  }

  private static List<Path> parts(Path result) throws IOException {
    try (Stream<Path> files = Files.list(result)) {
      return files
          .filter(file -> file.getFileName().toString().matches("[^_.].*\\.avro"))
          .sorted()
          .toList();
    }
  }

  private static DataFileReader<Ranking> open(Path part) throws IOException {
    return new DataFileReader<>(part.toFile(), new SpecificDatumReader<>(Ranking.class));
  }
}
