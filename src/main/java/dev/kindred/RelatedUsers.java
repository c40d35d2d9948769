package dev.kindred;

import dev.kindred.address.AddressRules;
import dev.kindred.join.Links;
import dev.kindred.join.ShardLocalJoin;
import dev.kindred.model.Link;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.model.Ranking;
import dev.kindred.model.SharedVisit;
import dev.kindred.model.Strategy;
import dev.kindred.rank.PackedRankings;
import dev.kindred.rank.Rankings;
import dev.kindred.shuffle.Blocks;
import dev.kindred.shuffle.Stage;
import dev.kindred.visit.Layout;
import dev.kindred.visit.PackedLogins;
import dev.kindred.visit.PackedVisits;
import dev.kindred.visit.Visits;
import java.time.Duration;
import java.util.Collection;
import org.apache.crunch.PCollection;
import org.apache.crunch.PTable;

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
  private final AddressRules rules;
  private final Strategy strategy;

  private RelatedUsers(MatchOptions options, AddressRules rules, Strategy strategy) {
    this.options = options;
    this.rules = rules;
    this.strategy = strategy;
  }

  /** Returns the defaults of {@link MatchOptions} and {@link AddressRules}. */
  public static RelatedUsers create() {
    return new RelatedUsers(MatchOptions.create(), AddressRules.create(), Strategy.AUTO);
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
    PackedVisits frequent =
        PackedLogins.ofLogins(logins, rules, options, Layout.ofVisits(options))
            .frequentVisits(options);
    return PackedRankings.unpack(rank(frequent).blocks());
  }

  /** Like {@link #apply}, for a table of users and lists such as {@code "192.0.2.1,192.0.2.7"}. */
  public PCollection<Ranking> applyToIpLists(PTable<String, String> ipLists) {
    return apply(Visits.split(ipLists, rules));
  }

  /** Returns the last stage of a run, which puts out encoded rankings, sorted, by shard. */
  public Stage rank(PackedVisits frequent) {
    if (strategy.resolve() == Strategy.SHARD_LOCAL) {
      return ShardLocalJoin.rank(frequent, options);
    }
    Blocks listed = frequent.sharedVisits(options);
    Blocks shared = strategy == Strategy.MAP ? listed.cached() : listed;
    PCollection<SharedVisit> visits = PackedVisits.unpackShared(shared);
    PCollection<Link> links =
        strategy == Strategy.BUCKET && frequent.bucketed()
            ? Links.ofBuckets(visits, options)
            : Links.of(visits, strategy, options);
    return PackedRankings.pack(Rankings.of(links, options), shared.sizing())
        .withSideLanesOf(shared)
        .sort("user shard", "sort rankings by user");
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

  /** Sets how a login's IP text is read. */
  public RelatedUsers withAddressRules(AddressRules addressRules) {
    return new RelatedUsers(options, addressRules, strategy);
  }

  /** Sets how users are joined. It changes the speed, and never the result. */
  public RelatedUsers withStrategy(Strategy join) {
    return new RelatedUsers(options, rules, join);
  }
}
