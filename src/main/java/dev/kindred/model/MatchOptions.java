package dev.kindred.model;

import java.io.Serializable;
import java.time.Duration;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What makes a match, and which matches are kept. Immutable, and checked as it is built. */
public final class MatchOptions implements Serializable {
  /** A limit that cuts nothing. */
  public static final int ALL = Integer.MAX_VALUE;

  private static final long serialVersionUID = 1;

  private int frequentIps = 10;
  private int maxIpUsers = ALL;
  private int minShared = 1;
  private int top = 1000;
  private Rank rank = Rank.SHARED;
  private @Nullable Duration maxGap;
  private @Nullable Set<String> onlyUsers;
  private boolean evidence;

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

  /** Counts a shared IP only if the two visits' periods are at most this far apart. */
  public MatchOptions withMaxGap(Duration gap) {
    if (gap.isNegative()) {
      throw new IllegalArgumentException("maxGap must not be negative, but is " + gap);
    }
    return with(copy -> copy.maxGap = gap);
  }

  /** Ranks only these users. Anybody can be their match. */
  public MatchOptions withOnlyUsers(Collection<String> ids) {
    return with(copy -> copy.onlyUsers = Set.copyOf(ids));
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
