package dev.kindred.lead;

import dev.kindred.model.IdOrder;
import dev.kindred.model.Lead;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import java.io.Serializable;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which matches are leads, given the bans and the pairs that are known already. Immutable. */
public final class LeadFilter implements Serializable {
  private static final long serialVersionUID = 1;

  /** A ban makes even a weak match worth a look. */
  private static final double MIN_SCORE_WITH_BANS = 0.05;

  /** The time of a ban that has none. Every account is newer. */
  private static final long NO_TIME = Long.MIN_VALUE;

  private final @Nullable Map<String, Long> banTimes;
  private final Set<List<String>> knownPairs;

  private LeadFilter(@Nullable Map<String, Long> banTimes, Set<List<String>> knownPairs) {
    this.banTimes = banTimes;
    this.knownPairs = knownPairs;
  }

  /** Returns the filter under which every match is a lead. */
  public static LeadFilter create() {
    return new LeadFilter(null, Set.of());
  }

  /** Keeps only the leads from one of these accounts to one that is not among them. */
  public LeadFilter withBanned(Map<String, Optional<Instant>> bans) {
    Map<String, Long> times = new HashMap<>();
    bans.forEach((id, time) -> times.put(id, time.map(Instant::toEpochMilli).orElse(NO_TIME)));
    return new LeadFilter(times, knownPairs);
  }

  /** Leaves out these pairs, either way round. */
  public LeadFilter withKnown(Collection<Map.Entry<String, String>> pairs) {
    return new LeadFilter(
        banTimes,
        pairs.stream()
            .map(pair -> inOrder(pair.getKey(), pair.getValue()))
            .collect(Collectors.toSet()));
  }

  /**
   * Returns the options that leads are computed with, unless others are given. They cut nothing,
   * since the lowest score alone limits how many matches a user can have.
   */
  public MatchOptions defaults() {
    MatchOptions options =
        MatchOptions.create()
            .withRank(Rank.AFFINITY)
            .withFrequentIps(MatchOptions.ALL)
            .withTop(MatchOptions.ALL)
            .withEvidence(true);
    return banTimes == null ? options : options.withMinScore(MIN_SCORE_WITH_BANS);
  }

  /** Returns the options that rank only the banned, whose matches hold all the leads. */
  public MatchOptions rankingOnlyBanned(MatchOptions options) {
    return banTimes == null || options.onlyUsers().isPresent()
        ? options
        : options.withOnlyUsers(banned());
  }

  /** Returns the banned accounts, of which there are none without a ban list. */
  public Set<String> banned() {
    return banTimes == null ? Set.of() : Collections.unmodifiableSet(banTimes.keySet());
  }

  public boolean hasBans() {
    return banTimes != null;
  }

  public boolean hasBanTimes() {
    return banTimes != null && banTimes.values().stream().anyMatch(time -> time != NO_TIME);
  }

  /**
   * Returns a match as a lead, still without its reasons and its time. With a ban list, there is
   * one only if exactly one of the two is banned.
   */
  public Optional<Lead> toLead(String a, String b, double score, int sharedKeys) {
    if (banTimes != null && banTimes.containsKey(a) == banTimes.containsKey(b)) {
      return Optional.empty();
    }
    boolean aFirst = banTimes == null ? IdOrder.compare(a, b) < 0 : banTimes.containsKey(a);
    return Optional.of(
        new Lead(aFirst ? a : b, aFirst ? b : a, score, sharedKeys, null, List.of()));
  }

  public boolean isKnown(Lead lead) {
    return knownPairs.contains(inOrder(lead.getUserId(), lead.getOtherId()));
  }

  /** Says whether a lead's first user was banned at a known time. */
  public boolean hasBanTime(Lead lead) {
    return banTime(lead) != NO_TIME;
  }

  /** Says whether a lead's other account is known to have been there when the first was banned. */
  public boolean predatesBan(Lead lead) {
    return lead.getFirstSeen() != null && lead.getFirstSeen() <= banTime(lead);
  }

  private long banTime(Lead lead) {
    return banTimes == null ? NO_TIME : banTimes.getOrDefault(lead.getUserId(), NO_TIME);
  }

  private static List<String> inOrder(String a, String b) {
    return IdOrder.compare(a, b) < 0 ? List.of(a, b) : List.of(b, a);
  }
}
