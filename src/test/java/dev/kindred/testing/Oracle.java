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
import java.util.TreeMap;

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
  private final Map<String, Map<String, LongSummaryStatistics>> visits = new TreeMap<>(BY_BYTES);
  private final Map<String, Long> ipUsers;

  private Oracle(List<Login> logins, MatchOptions options) {
    this.options = options;
    for (Login login : logins) {
      visits
          .computeIfAbsent(login.getUserId(), user -> new HashMap<>())
          .computeIfAbsent(login.getIp(), ip -> new LongSummaryStatistics())
          .accept(login.getTime() == null ? 0 : login.getTime());
    }
    for (Map<String, LongSummaryStatistics> its : visits.values()) {
      Comparator<String> mostLogins = comparing(ip -> -its.get(ip).getCount());
      its.keySet()
          .retainAll(
              its.keySet().stream()
                  .sorted(mostLogins.thenComparing(BY_BYTES))
                  .limit(options.frequentIps())
                  .toList());
    }
    ipUsers =
        visits.values().stream()
            .flatMap(its -> its.keySet().stream())
            .collect(groupingBy(ip -> ip, counting()));
    visits
        .values()
        .forEach(its -> its.keySet().removeIf(ip -> ipUsers.get(ip) > options.maxIpUsers()));
  }

  /** Returns the rankings in the order of their users. The logins' IPs are in canonical text. */
  public static List<Ranking> rank(List<Login> logins, MatchOptions options) {
    var oracle = new Oracle(logins, options);
    return oracle.visits.keySet().stream()
        .filter(user -> options.onlyUsers().map(only -> only.contains(user)).orElse(true))
        .map(oracle::rankingOf)
        .filter(ranking -> ranking.getCandidates() > 0)
        .toList();
  }

  private Ranking rankingOf(String user) {
    List<Match> matches = new ArrayList<>();
    for (String other : visits.keySet()) {
      List<Long> sizes =
          visits.get(user).keySet().stream()
              .filter(ip -> counts(ip, user, other))
              .map(ipUsers::get)
              .sorted()
              .toList();
      if (!other.equals(user) && sizes.size() >= options.minShared()) {
        matches.add(
            new Match(other, sizes.size(), sizes.get(0).intValue(), score(user, other, sizes)));
      }
    }
    return new Ranking(
        user, matches.size(), matches.stream().sorted(BEST_FIRST).limit(options.top()).toList());
  }

  private boolean counts(String ip, String user, String other) {
    LongSummaryStatistics one = visits.get(user).get(ip);
    LongSummaryStatistics two = visits.get(other).get(ip);
    return two != null
        && options
            .maxGap()
            .map(
                gap ->
                    Math.max(one.getMin() - two.getMax(), two.getMin() - one.getMax())
                        <= gap.toMillis())
            .orElse(true);
  }

  private Double score(String user, String other, List<Long> sizes) {
    if (options.rank() == Rank.JACCARD) {
      Set<String> either = new HashSet<>(visits.get(user).keySet());
      either.addAll(visits.get(other).keySet());
      return (double) sizes.size() / either.size();
    }
    double sum = 0;
    for (long size : sizes) {
      sum += 1 / StrictMath.log((double) size);
    }
    return options.rank() == Rank.ADAMIC_ADAR ? sum : null;
  }
}
