package dev.kindred.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.kindred.model.Login;
import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.model.Ranking;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/** The definition of the result, by brute force. It shares no code with the product. */
public final class Oracle {
  public static final Comparator<String> BY_BYTES =
      comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);

  public static final Comparator<Match> BEST_FIRST =
      Comparator.<Match>comparingDouble(
              m -> m.getScore() == null ? -m.getSharedIps() : -m.getScore())
          .thenComparingInt(match -> -match.getSharedIps())
          .thenComparingInt(Match::getRarestIpUsers)
          .thenComparing(Match::getUserId, BY_BYTES);

  private final MatchOptions options;
  private final Map<String, Map<String, LongSummaryStatistics>> visits = new HashMap<>();
  private final Map<String, Long> ipUsers;
  private final Map<List<String>, Long> loginsByUserAndKind = new HashMap<>();

  /** A key here is its kind, a space and its text. */
  private Oracle(Map<String, List<Login>> byKind, MatchOptions options) {
    this.options = options;
    byKind.forEach(
        (kind, logins) -> {
          Map<String, Map<String, LongSummaryStatistics>> ofKind = new HashMap<>();
          for (Login login : logins) {
            ofKind
                .computeIfAbsent(login.getUserId(), user -> new HashMap<>())
                .computeIfAbsent(kind + " " + login.getIp(), key -> new LongSummaryStatistics())
                .accept(login.getTime() == null ? 0 : login.getTime());
            loginsByUserAndKind.merge(List.of(login.getUserId(), kind), 1L, Long::sum);
          }
          ofKind.forEach(this::keepFrequent);
        });
    ipUsers =
        visits.values().stream()
            .flatMap(its -> its.keySet().stream())
            .collect(groupingBy(ip -> ip, counting()));
    visits
        .values()
        .forEach(its -> its.keySet().removeIf(ip -> ipUsers.get(ip) > options.maxIpUsers()));
  }

  private void keepFrequent(String user, Map<String, LongSummaryStatistics> its) {
    Comparator<String> mostLogins = comparing(key -> -its.get(key).getCount());
    its.keySet().stream()
        .sorted(mostLogins.thenComparing(BY_BYTES))
        .limit(options.frequentIps())
        .forEach(key -> visits.computeIfAbsent(user, id -> new HashMap<>()).put(key, its.get(key)));
  }

  /** Returns the rankings in the order of their users. The logins' IPs are in canonical text. */
  public static List<Ranking> rank(List<Login> logins, MatchOptions options) {
    return rank(Map.of("ip", logins), options);
  }

  public static List<Ranking> rank(Map<String, List<Login>> byKind, MatchOptions options) {
    var oracle = new Oracle(byKind, options);
    return oracle.visits.keySet().stream()
        .sorted(BY_BYTES)
        .filter(user -> options.onlyUsers().map(only -> only.contains(user)).orElse(true))
        .map(oracle::rankingOf)
        .filter(ranking -> ranking.getCandidates() > 0)
        .toList();
  }

  private Ranking rankingOf(String user) {
    List<Match> matches = new ArrayList<>();
    for (String other : visits.keySet()) {
      List<String> shared = new ArrayList<>(visits.get(user).keySet());
      shared.retainAll(visits.get(other).keySet());
      shared.removeIf(key -> !areClose(visits.get(user).get(key), visits.get(other).get(key)));
      shared.sort(comparing(ipUsers::get));
      if (!other.equals(user) && shared.size() >= options.minShared()) {
        Double score = score(user, other, shared);
        if (options.rank() != Rank.AFFINITY || score >= options.minScore()) {
          int rarest = ipUsers.get(shared.get(0)).intValue();
          matches.add(new Match(other, shared.size(), rarest, score));
        }
      }
    }
    return new Ranking(
        user, matches.size(), matches.stream().sorted(BEST_FIRST).limit(options.top()).toList());
  }

  private boolean areClose(LongSummaryStatistics one, LongSummaryStatistics two) {
    long gap = Math.max(one.getMin() - two.getMax(), two.getMin() - one.getMax());
    return options.maxGap().isEmpty() || gap <= options.maxGap().get().toMillis();
  }

  /** The term is rounded up as docs/results.md says, so that ties are the same ties. */
  private double affinity(String key, String user, String other) {
    String kind = key.substring(0, key.indexOf(' '));
    ToDoubleFunction<String> weightedShare =
        id ->
            options.weights().getOrDefault(kind, 1.0)
                * (visits.get(id).get(key).getCount()
                    / (1.0 + loginsByUserAndKind.get(List.of(id, kind))));
    double product = weightedShare.applyAsDouble(user) * weightedShare.applyAsDouble(other);
    return Math.ceil(Math.sqrt(product / (ipUsers.get(key) - 1)) * 0x1p45) / 0x1p45;
  }

  private Double score(String user, String other, List<String> rarestFirst) {
    if (options.rank() == Rank.AFFINITY) {
      return rarestFirst.stream().mapToDouble(key -> affinity(key, user, other)).sum();
    }
    if (options.rank() == Rank.JACCARD) {
      Set<String> either = new HashSet<>(visits.get(user).keySet());
      either.addAll(visits.get(other).keySet());
      return (double) rarestFirst.size() / either.size();
    }
    double sum = 0;
    for (String key : rarestFirst) {
      sum += 1 / StrictMath.log((double) ipUsers.get(key));
    }
    return options.rank() == Rank.ADAMIC_ADAR ? sum : null;
  }
}
