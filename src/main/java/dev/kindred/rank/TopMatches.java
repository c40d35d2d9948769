package dev.kindred.rank;

import dev.kindred.model.IdOrder;
import dev.kindred.model.Match;
import dev.kindred.model.Ranking;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.crunch.fn.Aggregators.SimpleAggregator;

/**
 * Merges partial rankings of one user: keeps the best {@code top} matches, and adds up the
 * candidates. The order is that of {@link BestMatches}.
 *
 * <p>It is exact, and safe as a combiner, provided that each other user comes once and with a
 * finished count. Cutting partial counts would lose matches. Memory is O(top).
 */
public final class TopMatches extends SimpleAggregator<Ranking> {
  private static final long serialVersionUID = 1;

  private final int top;
  private String user = "";
  private int candidates;
  private transient List<Match> matches = new ArrayList<>();

  public TopMatches(int top) {
    if (top < 1) {
      throw new IllegalArgumentException("top must be at least 1, but is " + top);
    }
    this.top = top;
  }

  @Override
  public void reset() {
    candidates = 0;
    matches = new ArrayList<>();
  }

  @Override
  public void update(Ranking partial) {
    user = partial.getUserId();
    candidates += partial.getCandidates();
    for (Match match : partial.getMatches()) { // Copied, since a reducer reuses its records.
      matches.add(
          new Match(
              match.getUserId(), match.getSharedIps(), match.getRarestIpUsers(), match.getScore()));
    }
    if (matches.size() / 2 > top) {
      matches = best();
    }
  }

  @Override
  public Iterable<Ranking> results() {
    return matches.isEmpty() ? List.of() : List.of(new Ranking(user, candidates, best()));
  }

  private List<Match> best() {
    matches.sort(Comparator.comparing(Match::getUserId, IdOrder::compare));
    var best = new BestMatches();
    for (int i = 0; i < matches.size(); i++) {
      Match match = matches.get(i);
      double score = match.getScore() == null ? match.getSharedIps() : match.getScore();
      best.add(i, score, match.getSharedIps(), match.getRarestIpUsers());
    }
    int count = best.keep(top);
    List<Match> kept = new ArrayList<>(count);
    for (int place = 0; place < count; place++) {
      kept.add(matches.get((int) best.other(place)));
    }
    return kept;
  }
}
