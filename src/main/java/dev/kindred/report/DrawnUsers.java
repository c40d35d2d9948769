package dev.kindred.report;

import dev.kindred.io.table.StoredResult;
import dev.kindred.model.IdOrder;
import dev.kindred.model.Match;
import dev.kindred.model.Ranking;
import dev.kindred.model.Ring;
import dev.kindred.ring.Rings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Chooses whom to draw of a ring: all who fit, from its strongest pair outwards. */
record DrawnUsers(StoredResult result, Rings joining, int most) {
  /** Returns the users, in order. */
  List<String> of(Ring ring) throws IOException {
    Set<String> drawn = new LinkedHashSet<>();
    if (ring.getUsers().size() > most) {
      List<String> newest = List.of(ring.getStrongestUser(), ring.getStrongestOther());
      drawn.addAll(newest);
      while (!newest.isEmpty() && drawn.size() < most) {
        newest = addNeighbours(newest, drawn);
      }
    }
    // A match that only the other side lists cannot be followed, so there may be room left.
    for (int i = 0; i < ring.getUsers().size() && drawn.size() < most; i++) {
      drawn.add(ring.getUsers().get(i));
    }
    return drawn.stream().sorted(IdOrder::compare).toList();
  }

  private List<String> addNeighbours(List<String> users, Set<String> drawn) throws IOException {
    List<Ranking> rankings = new ArrayList<>(result.rankings(users));
    rankings.sort(Comparator.comparing(Ranking::getUserId, IdOrder::compare));
    List<String> added = new ArrayList<>();
    for (Ranking ranking : rankings) {
      for (Match match : ranking.getMatches()) {
        if (drawn.size() < most
            && joining.follows(
                match.getSharedIps(),
                match.getRarestIpUsers(),
                match.getScore() == null ? Double.NaN : match.getScore())
            && drawn.add(match.getUserId())) {
          added.add(match.getUserId());
        }
      }
    }
    return added;
  }
}
