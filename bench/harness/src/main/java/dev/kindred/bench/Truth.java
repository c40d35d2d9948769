package dev.kindred.bench;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Who owns each account of a {@link World}, and so how good a list of leads is. */
final class Truth {
  /** A pair of accounts that Kindred takes for one person. */
  record Lead(String user, String other) {
    static List<Lead> parse(String tsv) {
      return tsv.lines()
          .skip(1)
          .map(row -> row.split("\t", 3))
          .map(cells -> new Lead(cells[0], cells[1]))
          .toList();
    }
  }

  private final Map<String, String> owners = new HashMap<>();
  private final Set<String> evaders = new HashSet<>();

  Truth(Path world) throws IOException {
    List<String> rows = Files.readAllLines(world.resolve(World.TRUTH));
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split(",", -1);
      owners.put(cells[0], cells[1]);
      if (cells[2].equals("evader")) {
        evaders.add(cells[0]);
      }
    }
  }

  /** Returns the share of the first places that hold a right lead. An empty place is a miss. */
  double precision(List<Lead> leads, int places) {
    return (double) leads.stream().limit(places).filter(this::isRight).count() / places;
  }

  /** Returns the mean, over all true pairs, of the precision at its place, or 0 if it has none. */
  double averagePrecision(List<Lead> leads) {
    double sum = 0;
    int found = 0;
    for (int place = 1; place <= leads.size(); place++) {
      if (isRight(leads.get(place - 1))) {
        sum += (double) ++found / place;
      }
    }
    Map<String, Long> accounts = owners.values().stream().collect(groupingBy(it -> it, counting()));
    return sum / accounts.values().stream().mapToLong(n -> n * (n - 1) / 2).sum();
  }

  /** Returns the share of all evaders who are tied to their banned account in the first places. */
  double evadersFound(List<Lead> leads, int places) {
    return (double)
            leads.stream()
                .limit(places)
                .filter(this::isRight)
                .map(Lead::other)
                .filter(evaders::contains)
                .count()
        / evaders.size();
  }

  private boolean isRight(Lead lead) {
    return Objects.requireNonNull(owners.get(lead.user())).equals(owners.get(lead.other()));
  }
}
