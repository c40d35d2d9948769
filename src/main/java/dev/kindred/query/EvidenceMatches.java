package dev.kindred.query;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.kindred.explain.CommonKey;
import dev.kindred.explain.Explanation;
import dev.kindred.explain.Key;
import dev.kindred.explain.Profile;
import dev.kindred.query.Queries.PairVisitor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds some users' matches by affinity in one pass over a result's evidence. That holds every
 * shared key, so it also gives the matches that were too weak to be stored.
 */
final class EvidenceMatches {
  private static final int USERS_AT_ONCE = 10_000;

  private final Queries queries;
  private final double minScore;
  private final int minShared;
  private final ListMultimap<Key, Profile> usersByKey = ArrayListMultimap.create();

  EvidenceMatches(Queries queries, Set<String> users, double minScore) throws IOException {
    this.queries = queries;
    this.minScore = minScore;
    minShared = queries.summary().options().minShared();
    for (Profile user : queries.profiles(users).values()) {
      queries.explainer().decisiveKeys(user, minScore).forEach(key -> usersByKey.put(key, user));
    }
  }

  /** Visits each match. One between two of the chosen users comes twice. */
  void forEach(PairVisitor visitor) throws IOException {
    for (List<String> ids = idsFrom(""); !ids.isEmpty(); ) {
      for (Profile other : queries.profiles(ids).values()) {
        visitMatchesWith(other, visitor);
      }
      ids = idsFrom(ids.get(ids.size() - 1) + "\0");
    }
  }

  private List<String> idsFrom(String first) throws IOException {
    List<String> ids = new ArrayList<>();
    queries.result().forEachId(first, id -> ids.size() < USERS_AT_ONCE && ids.add(id));
    return ids;
  }

  private void visitMatchesWith(Profile other, PairVisitor visitor) throws IOException {
    Map<String, Profile> candidates = new HashMap<>();
    other
        .keys()
        .forEach(use -> usersByKey.get(use.key()).forEach(u -> candidates.put(u.user(), u)));
    candidates.remove(other.user());
    for (Profile user : candidates.values()) {
      Explanation pair = queries.explainer().explain(user, other);
      double score = pair.affinity();
      if (score >= minScore) {
        int[] keyUsers =
            pair.keys().stream()
                .filter(CommonKey::counts)
                .mapToInt(it -> it.key().users())
                .sorted()
                .toArray();
        if (keyUsers.length >= minShared) {
          visitor.visit(
              new MatchedPair(user.user(), other.user(), keyUsers.length, keyUsers[0], score));
        }
      }
    }
  }
}
