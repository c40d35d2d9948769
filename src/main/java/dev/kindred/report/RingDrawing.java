package dev.kindred.report;

import dev.kindred.explain.Explainer;
import dev.kindred.explain.Key;
import dev.kindred.explain.KeyUse;
import dev.kindred.model.Match;
import dev.kindred.query.MatchedPair;
import dev.kindred.report.Views.RingKeyRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The part of a ring that is drawn: all who fit, from its strongest pair outwards. Their matches
 * always join them into one piece.
 */
final class RingDrawing {
  private static final int MOST_USERS = 20;

  private final ShownResult shown;
  private final Lookups lookups;
  private final List<String> users = new ArrayList<>();
  private final SortedSet<MatchedPair> matches = new TreeSet<>(MatchedPair.STRONGEST_FIRST);

  RingDrawing(RingIndex.Entry ring, ShownResult shown, Lookups lookups) throws IOException {
    this.shown = shown;
    this.lookups = lookups;
    MatchedPair strongest = ring.strongest();
    users.addAll(ring.size() <= MOST_USERS ? ring : List.of(strongest.user(), strongest.other()));
    for (int i = 0; i < users.size(); i++) {
      lookups.readAhead(users.subList(i, users.size()));
      String user = users.get(i);
      for (Match match : lookups.read(user).matches()) {
        double score = Objects.requireNonNullElse(match.getScore(), Double.NaN);
        if (shown.rule().follows(match.getSharedIps(), match.getRarestIpUsers(), score)
            && draws(match.getUserId())) {
          matches.add(MatchedPair.of(user, match));
        }
      }
    }
  }

  List<String> users() {
    return users;
  }

  /** Returns the matches among the users, the strongest first. */
  List<MatchedPair> matches() {
    return List.copyOf(matches);
  }

  /** Returns the keys that link some of the users, first those that few outsiders have. */
  List<RingKeyRow> keys() throws IOException {
    Map<Key, List<KeyUse>> usesByKey = new LinkedHashMap<>();
    for (String user : users) {
      for (KeyUse use : lookups.read(user).keys()) {
        usesByKey.computeIfAbsent(use.key(), unused -> new ArrayList<>()).add(use);
      }
    }
    return usesByKey.entrySet().stream()
        .map(uses -> linkedUsers(uses.getKey(), uses.getValue()))
        .filter(row -> !row.users().isEmpty())
        .sorted(Comparator.comparingDouble(row -> (double) row.key().users() / row.users().size()))
        .toList();
  }

  /** Adds a user if there is room, and says whether the user is drawn. */
  private boolean draws(String user) {
    return users.contains(user) || (users.size() < MOST_USERS && users.add(user));
  }

  /** Keeps the users whose use of a key is close enough in time to another's. */
  private RingKeyRow linkedUsers(Key key, List<KeyUse> uses) {
    Explainer explainer = shown.queries().explainer();
    return new RingKeyRow(
        key,
        uses.stream()
            .filter(
                use -> uses.stream().anyMatch(it -> !it.equals(use) && explainer.counts(use, it)))
            .map(use -> shown.account(use.user()))
            .toList());
  }
}
