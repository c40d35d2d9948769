package dev.kindred.join;

import dev.kindred.model.JoinKey;
import dev.kindred.model.KeyLink;
import dev.kindred.model.Kinds;
import dev.kindred.model.Link;
import dev.kindred.model.ListMember;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.SharedVisit;
import dev.kindred.model.Strategy;
import dev.kindred.rank.Rankings;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.types.Conversion;
import dev.kindred.types.Types;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.MapFn;
import org.apache.crunch.PCollection;
import org.apache.crunch.PTable;
import org.apache.crunch.Pair;
import org.apache.crunch.lib.join.DefaultJoinStrategy;
import org.apache.crunch.lib.join.JoinStrategy;
import org.apache.crunch.lib.join.JoinType;
import org.apache.crunch.lib.join.MapsideJoinStrategy;
import org.apache.crunch.lib.join.ShardedJoinStrategy;

/** The self-join of shared visits on their IP, as a transform of typed records. */
public final class Links {
  /** A hot IP gets a further shard for each this many links. */
  private static final long LINKS_PER_SHARD = 100_000;

  /** More shards than reducers, since shards go to reducers by hash and some collide. */
  private static final int SHARDS_PER_REDUCER = 16;

  private Links() {}

  /**
   * Returns a link for each ordered pair of different users on each IP.
   *
   * <p>Cost: an IP with n users makes n(n - 1) links. {@code MAP} takes no shuffle, and holds all
   * the visits in each mapper; the others take one, and hold one IP's visits.
   *
   * @param strategy {@code SHARDED}, {@code REDUCE}, {@code MAP} or {@code BUCKET}
   */
  public static PCollection<Link> of(
      PCollection<SharedVisit> visits, Strategy strategy, MatchOptions options) {
    var linker = new Linker(Rankings.requireCounting(options), Kinds.IPS);
    return Conversion.of(of(Conversion.of(visits, ListMember.class), strategy, linker), Link.class);
  }

  static PCollection<KeyLink> of(PCollection<ListMember> visits, Strategy strategy, Linker linker) {
    int reducers = Sizing.of(visits).reducers();
    return switch (strategy) {
      case SHARDED ->
          selfJoin(
              visits,
              reducers * SHARDS_PER_REDUCER,
              new ShardedJoinStrategy<>(new ShardsInKey(), reducers),
              linker);
      case REDUCE -> selfJoin(visits, 1, new DefaultJoinStrategy<>(reducers), linker);
      case MAP -> selfJoin(MapJoinGuard.check(visits), 1, MapsideJoinStrategy.create(), linker);
      case BUCKET -> BucketJoin.merge(BucketJoin.toBuckets(visits, reducers), linker);
      case AUTO, SHARD_LOCAL ->
          throw new IllegalArgumentException(
              "The strategy %s makes no links. Use RelatedUsers for it.".formatted(strategy));
    };
  }

  private static PCollection<KeyLink> selfJoin(
      PCollection<ListMember> visits,
      int mostShards,
      JoinStrategy<JoinKey, ListMember, ListMember> join,
      Linker linker) {
    PTable<JoinKey, ListMember> byIp =
        visits.parallelDo(
            "key visits by IP",
            new KeyByIpFn(mostShards),
            Types.tableOf(Types.records(JoinKey.class), Types.records(ListMember.class)));
    return join.join(byIp, byIp, JoinType.INNER_JOIN)
        .parallelDo("link different users", new LinkFn(linker), Types.records(KeyLink.class));
  }

  private static final class KeyByIpFn extends MapFn<ListMember, Pair<JoinKey, ListMember>> {
    private static final long serialVersionUID = 1;
    private final int mostShards;

    KeyByIpFn(int mostShards) {
      this.mostShards = mostShards;
    }

    @Override
    public Pair<JoinKey, ListMember> map(ListMember visit) {
      long links = (long) visit.getIpUsers() * visit.getIpUsers();
      int shards = (int) Math.min(1 + links / LINKS_PER_SHARD, mostShards);
      return Pair.of(new JoinKey(visit.getIp(), shards, visit.getKind()), visit);
    }
  }

  private static final class ShardsInKey implements ShardedJoinStrategy.ShardingStrategy<JoinKey> {
    private static final long serialVersionUID = 1;

    @Override
    public int getNumShards(JoinKey key) {
      return key.getShards();
    }
  }

  private static final class LinkFn
      extends DoFn<Pair<JoinKey, Pair<ListMember, ListMember>>, KeyLink> {
    private static final long serialVersionUID = 1;
    private final Linker linker;

    LinkFn(Linker linker) {
      this.linker = linker;
    }

    @Override
    public void process(Pair<JoinKey, Pair<ListMember, ListMember>> joined, Emitter<KeyLink> out) {
      linker.link(joined.second().first(), joined.second().second(), out);
    }

    /** Makes the planner store links between jobs, rather than pairs of visits. */
    @Override
    public float scaleFactor() {
      return 0.5f;
    }
  }
}
