package dev.kindred.model;

import java.io.Serializable;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What makes a match, and which matches are kept. Immutable, and checked as it is built. */
public final class MatchOptions implements Serializable {
  /** A limit that cuts nothing. */
  public static final int ALL = Integer.MAX_VALUE;

  private static final long serialVersionUID = 1;
  private static final int LARGEST_WEIGHT = 1000;

  private int frequentIps = 10;
  private int maxIpUsers = ALL;
  private int minShared = 1;
  private int top = 1000;
  private Rank rank = Rank.SHARED;
  private @Nullable Duration maxGap;
  private @Nullable Set<String> onlyUsers;
  private boolean evidence;
  private double minScore = 0.25;
  private Map<String, Double> weights = Map.of();

  private MatchOptions() {}

  /** Returns the defaults: 10 frequent IPs and the best 1,000 matches by shared IPs. */
  public static MatchOptions create() {
    return new MatchOptions();
  }

  /** Keeps each user's {@code count} IPs with the most logins; ties go to the first by text. */
  public MatchOptions withFrequentIps(int count) {
    return with(copy -> copy.frequentIps = positive("frequentIps", count));
  }

  /** Drops an IP that has more users than this. */
  public MatchOptions withMaxIpUsers(int users) {
    return with(copy -> copy.maxIpUsers = positive("maxIpUsers", users));
  }

  /** Asks for at least this many shared IPs. */
  public MatchOptions withMinShared(int ips) {
    return with(copy -> copy.minShared = positive("minShared", ips));
  }

  /** Keeps this many matches for each user. */
  public MatchOptions withTop(int matches) {
    return with(copy -> copy.top = positive("top", matches));
  }

  /** Scores matches this way. */
  public MatchOptions withRank(Rank scoring) {
    return with(copy -> copy.rank = scoring);
  }

  /** Under {@link Rank#AFFINITY}, asks for at least this score. The default is 0.25. */
  public MatchOptions withMinScore(double score) {
    if (!(score >= 0 && Double.isFinite(score))) {
      throw new IllegalArgumentException("the lowest score must be from 0 up, but is " + score);
    }
    return with(copy -> copy.minScore = score);
  }

  /** Under {@link Rank#AFFINITY}, multiplies what one kind of key adds. The default is 1. */
  public MatchOptions withWeight(String kind, double weight) {
    if (!(weight >= 0 && weight <= LARGEST_WEIGHT)) {
      throw new IllegalArgumentException(
          "a weight must be from 0 to %d, but is %s".formatted(LARGEST_WEIGHT, weight));
    }
    var all = new TreeMap<>(weights);
    all.put(kind, weight);
    return with(copy -> copy.weights = Collections.unmodifiableMap(all));
  }

  /** Counts a shared IP only if the two visits' periods are at most this far apart. */
  public MatchOptions withMaxGap(Duration gap) {
    if (gap.isNegative()) {
      throw new IllegalArgumentException("maxGap must not be negative, but is " + gap);
    }
    return with(copy -> copy.maxGap = gap);
  }

  /** Ranks only these users. Anybody can be their match. */
  public MatchOptions withOnlyUsers(Collection<String> ids) {
    return with(
        copy ->
            copy.onlyUsers =
                ids.stream().map(IdText::trim).collect(Collectors.toUnmodifiableSet()));
  }

  /** Makes a stored result hold the shared visits too. */
  public MatchOptions withEvidence(boolean stored) {
    return with(copy -> copy.evidence = stored);
  }

  public int frequentIps() {
    return frequentIps;
  }

  public int maxIpUsers() {
    return maxIpUsers;
  }

  public int minShared() {
    return minShared;
  }

  public int top() {
    return top;
  }

  public Rank rank() {
    return rank;
  }

  public double minScore() {
    return minScore;
  }

  /** Returns the weights that were given, by the names of their kinds. */
  public Map<String, Double> weights() {
    return weights;
  }

  public Optional<Duration> maxGap() {
    return Optional.ofNullable(maxGap);
  }

  public Optional<Set<String>> onlyUsers() {
    return Optional.ofNullable(onlyUsers);
  }

  public boolean evidence() {
    return evidence;
  }

  private MatchOptions with(Consumer<MatchOptions> change) {
    var copy = new MatchOptions();
    copy.frequentIps = frequentIps;
    copy.maxIpUsers = maxIpUsers;
    copy.minShared = minShared;
    copy.top = top;
    copy.rank = rank;
    copy.maxGap = maxGap;
    copy.onlyUsers = onlyUsers;
    copy.evidence = evidence;
    copy.minScore = minScore;
    copy.weights = weights;
    change.accept(copy);
    return copy;
  }

  private static int positive(String name, int value) {
    if (value < 1) {
      throw new IllegalArgumentException(name + " must be at least 1, but is " + value);
    }
    return value;
  }
}
