package dev.kindred;

import static dev.kindred.shuffle.task.Partitioning.BY_KEY;
import static dev.kindred.shuffle.task.Partitioning.BY_USER;

import dev.kindred.address.AddressRules;
import dev.kindred.join.Join;
import dev.kindred.list.ListUsers;
import dev.kindred.login.Logins;
import dev.kindred.model.Kinds;
import dev.kindred.model.ListMember;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.model.Ranking;
import dev.kindred.model.Strategy;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.Packed;
import dev.kindred.visit.KeepFrequent;
import dev.kindred.visit.Recount;
import dev.kindred.visit.Visits;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import org.apache.crunch.PCollection;
import org.apache.crunch.PTable;
import org.jspecify.annotations.Nullable;

/**
 * Lists, for each user, the users who share the most of that user's usual IPs.
 *
 * <pre>{@code
 * PCollection<Ranking> rankings = RelatedUsers.create().withTop(100).apply(logins);
 * }</pre>
 *
 * <p>The result is exact, and does not depend on the runner, the strategy or the order of the
 * logins. An instance is immutable. It only adds to the plan of the caller's pipeline: it does not
 * run it, or change its configuration.
 */
public final class RelatedUsers {
  private final MatchOptions options;
  private final @Nullable AddressRules rules;
  private final Strategy strategy;

  private RelatedUsers(MatchOptions options, @Nullable AddressRules rules, Strategy strategy) {
    this.options = options;
    this.rules = rules;
    this.strategy = strategy;
  }

  /** Returns the defaults of {@link MatchOptions} and {@link AddressRules}. */
  public static RelatedUsers create() {
    return new RelatedUsers(MatchOptions.create(), null, Strategy.AUTO);
  }

  /**
   * Returns a ranking, in no order, for each user who has a match. Logins with no user, or with no
   * IP that the address rules accept, are left out and counted under {@link
   * dev.kindred.model.LeftOut}.
   *
   * <p>Cost: three shuffles of packed blocks, with the default strategy, and two more for Jaccard
   * with a limit on an IP's users. A task's memory is bounded, except that it holds one user's
   * visits, and all lists of over 64 KiB, whole.
   */
  public PCollection<Ranking> apply(PCollection<Login> logins) {
    return rank(Logins.of(logins, rules, options)).unpack();
  }

  /**
   * Like the other {@code apply}, for several kinds of key, each by its name. A login's {@code ip}
   * holds its key. The kind {@code ip} follows the address rules, and the others are opaque.
   */
  public PCollection<Ranking> apply(Map<String, PCollection<Login>> loginsByKind) {
    return rank(Logins.of(loginsByKind, rules, options)).unpack();
  }

  /** Like {@link #apply}, for a table of users and lists such as {@code "192.0.2.1,192.0.2.7"}. */
  public PCollection<Ranking> applyToIpLists(PTable<String, String> ipLists) {
    return apply(Visits.split(ipLists, rules == null ? AddressRules.create() : rules));
  }

  /** The whole dataflow, which the command and the library both call. It is no part of the API. */
  public Packed<Ranking> rank(Logins logins) {
    Kinds kinds = logins.kinds();
    Packed<Visit> frequent = logins.packed().shuffle(BY_USER, KeepFrequent.of(logins, options));
    frequent = Recount.ifNeeded(frequent, kinds, options);
    Packed<ListMember> lists = frequent.shuffle(BY_KEY, ListUsers.of(options));
    return Join.of(strategy).rank(lists, kinds, options);
  }

  /** See {@link MatchOptions#withFrequentIps}. */
  public RelatedUsers withFrequentIps(int count) {
    return withOptions(options.withFrequentIps(count));
  }

  /** See {@link MatchOptions#withMaxIpUsers}. */
  public RelatedUsers withMaxIpUsers(int users) {
    return withOptions(options.withMaxIpUsers(users));
  }

  /** See {@link MatchOptions#withMinShared}. */
  public RelatedUsers withMinShared(int ips) {
    return withOptions(options.withMinShared(ips));
  }

  /** See {@link MatchOptions#withTop}. */
  public RelatedUsers withTop(int matches) {
    return withOptions(options.withTop(matches));
  }

  /** See {@link MatchOptions#withRank}. */
  public RelatedUsers withRank(Rank rank) {
    return withOptions(options.withRank(rank));
  }

  /** See {@link MatchOptions#withMinScore}. */
  public RelatedUsers withMinScore(double score) {
    return withOptions(options.withMinScore(score));
  }

  /** See {@link MatchOptions#withWeight}. */
  public RelatedUsers withWeight(String kind, double weight) {
    return withOptions(options.withWeight(kind, weight));
  }

  /** See {@link MatchOptions#withMaxGap}. Every login then needs a time. */
  public RelatedUsers withMaxGap(Duration gap) {
    return withOptions(options.withMaxGap(gap));
  }

  /** See {@link MatchOptions#withOnlyUsers}. */
  public RelatedUsers withOnlyUsers(Collection<String> ids) {
    return withOptions(options.withOnlyUsers(ids));
  }

  /** Replaces all the options above. */
  public RelatedUsers withOptions(MatchOptions all) {
    return new RelatedUsers(all, rules, strategy);
  }

  /**
   * Sets how a login's IP text is read. Without it, what {@code Logs} has cleaned stays as it is.
   */
  public RelatedUsers withAddressRules(AddressRules addressRules) {
    return new RelatedUsers(options, addressRules, strategy);
  }

  /** Sets how users are joined. It changes the speed, and never the result. */
  public RelatedUsers withStrategy(Strategy join) {
    return new RelatedUsers(options, rules, join);
  }
}
