package dev.kindred.ring;

import dev.kindred.bytes.Slice;
import dev.kindred.model.IdOrder;
import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.model.Ranking;
import dev.kindred.model.Ring;
import dev.kindred.ranking.RankingDecoder;
import dev.kindred.ranking.RankingPart;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.types.Types;
import java.io.Serializable;
import java.util.Comparator;
import java.util.Objects;
import java.util.OptionalDouble;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pair;
import org.apache.crunch.types.avro.Avros;

/**
 * Finds rings: the groups of users who are joined, directly or through each other, by strong
 * matches. Immutable.
 *
 * <p>Cost: one shuffle, however long a chain is. Each mapper builds the rings that it can see, and
 * one reducer joins those. It holds about 200 bytes for each user who is in a ring.
 */
public final class Rings implements Serializable {
  /** The largest ring first, and then by the first id. */
  public static final Comparator<Ring> LARGEST_FIRST =
      Comparator.<Ring>comparingInt(ring -> -ring.getUsers().size())
          .thenComparing(ring -> ring.getUsers().get(0), IdOrder::compare);

  /** The Crunch counter of this transform. */
  public enum Counter {
    /** Matches that were left out only because their rarest IP has too many users. */
    CROWDED_MATCHES
  }

  private static final long serialVersionUID = 1;
  private static final int SMALLEST_SWALLOWING = 10;

  private final MatchOptions strong;

  private Rings(MatchOptions strong) {
    this.strong = strong;
  }

  /**
   * Returns the defaults for rankings without affinities: matches of at least two IPs, the rarest
   * of which has at most 20 users. Busier IPs would run all of a carrier's customers into one ring.
   */
  public static Rings create() {
    return new Rings(MatchOptions.create().withMinShared(2).withMaxIpUsers(20));
  }

  /** Like {@link #create}, except that affinities are followed if they reach 0.25. */
  public static Rings defaultsFor(Rank rank) {
    return rank == Rank.AFFINITY ? new Rings(MatchOptions.create().withRank(rank)) : create();
  }

  /** Follows only matches that have at least this affinity. */
  public Rings withMinScore(double score) {
    return new Rings(strong.withRank(Rank.AFFINITY).withMinScore(score));
  }

  /** Follows only matches of at least this many IPs. */
  public Rings withMinShared(int ips) {
    return new Rings(strong.withMinShared(ips));
  }

  /** Leaves out matches whose rarest IP has more users than this. */
  public Rings withMaxIpUsers(int users) {
    return new Rings(strong.withMaxIpUsers(users));
  }

  /** Returns the share of a ring's ordered pairs of users that are matches, from 0 to 1. */
  public static double density(Ring ring) {
    double users = ring.getUsers().size();
    return ring.getMatches() / (users * (users - 1));
  }

  /** Says whether a ring holds so many of all users that it is probably several run together. */
  public static boolean swallows(int ringSize, long allUsers) {
    return ringSize >= SMALLEST_SWALLOWING && 2L * ringSize > allUsers;
  }

  /** Returns the rings, in no order. A user with no strong match is in none. */
  public PCollection<Ring> apply(PCollection<Ranking> rankings) {
    return join(rankings, new FromRecordsFn(this));
  }

  /** Like {@link #apply}, for the parts of a stored result. */
  public <P extends RankingPart> PCollection<Ring> applyToParts(PCollection<P> parts) {
    return join(parts, new FromPartsFn<>(this));
  }

  public int minShared() {
    return strong.minShared();
  }

  public int maxIpUsers() {
    return strong.maxIpUsers();
  }

  /** Returns the lowest affinity that joins two users, if affinities are followed. */
  public OptionalDouble minScore() {
    return followsAffinities() ? OptionalDouble.of(strong.minScore()) : OptionalDouble.empty();
  }

  /** Says whether the match that a decoder is at joins its two users. */
  public boolean follows(RankingDecoder match) {
    return follows(match.shared(), match.rarest(), match.score());
  }

  /** Says whether a match joins its two users. The score is NaN if it has none. */
  public boolean follows(int sharedIps, int rarestIpUsers, double score) {
    return isStrong(sharedIps, score) && rarestIpUsers <= strong.maxIpUsers();
  }

  boolean isStrong(int sharedIps, double score) {
    return sharedIps >= strong.minShared() && (!followsAffinities() || score >= strong.minScore());
  }

  boolean followsAffinities() {
    return strong.rank() == Rank.AFFINITY;
  }

  private <T> PCollection<Ring> join(PCollection<T> rankings, PartialRingsFn<T> partial) {
    return rankings
        .parallelDo(
            "build partial rings",
            partial,
            Types.tableOf(Avros.ints(), Types.pairs(Types.rings(), Avros.doubles())))
        .groupByKey(1)
        .parallelDo("join partial rings", new JoinFn(this), Types.rings());
  }

  private abstract static class PartialRingsFn<T>
      extends DoFn<T, Pair<Integer, Pair<Ring, Double>>> {
    private static final long serialVersionUID = 1;
    private final Rings rings;
    transient RingBuilder builder;
    private transient long heapBytes;

    PartialRingsFn(Rings rings) {
      this.rings = rings;
    }

    abstract void add(T rankings, Runnable afterEachUser);

    @Override
    public void initialize() {
      builder = new RingBuilder(rings);
      heapBytes = Sizing.jobTaskHeapBytes(getConfiguration()) / 2;
    }

    @Override
    public void process(T rankings, Emitter<Pair<Integer, Pair<Ring, Double>>> out) {
      add(
          rankings,
          () -> {
            progress();
            if (builder.bytes() > heapBytes) {
              cleanup(out);
            }
          });
    }

    @Override
    public void cleanup(Emitter<Pair<Integer, Pair<Ring, Double>>> out) {
      increment(Counter.CROWDED_MATCHES, builder.crowdedMatches());
      builder.drain((ring, affinity) -> out.emit(Pair.of(0, Pair.of(ring, affinity))));
    }
  }

  private static final class FromRecordsFn extends PartialRingsFn<Ranking> {
    private static final long serialVersionUID = 1;

    FromRecordsFn(Rings rings) {
      super(rings);
    }

    @Override
    void add(Ranking ranking, Runnable afterEachUser) {
      Slice user = Slice.of(ranking.getUserId());
      for (Match match : ranking.getMatches()) {
        builder.addMatch(
            user,
            Slice.of(match.getUserId()),
            match.getSharedIps(),
            match.getRarestIpUsers(),
            Objects.requireNonNullElse(match.getScore(), Double.NaN));
      }
      afterEachUser.run();
    }
  }

  private static final class FromPartsFn<P extends RankingPart> extends PartialRingsFn<P> {
    private static final long serialVersionUID = 1;

    FromPartsFn(Rings rings) {
      super(rings);
    }

    @Override
    void add(P part, Runnable afterEachUser) {
      part.forEach(
          getConfiguration(),
          ranking -> {
            while (ranking.nextMatch()) {
              builder.addMatch(ranking);
            }
            afterEachUser.run();
          });
    }
  }

  private static final class JoinFn
      extends DoFn<Pair<Integer, Iterable<Pair<Ring, Double>>>, Ring> {
    private static final long serialVersionUID = 1;
    private final Rings rings;

    JoinFn(Rings rings) {
      this.rings = rings;
    }

    @Override
    public void process(Pair<Integer, Iterable<Pair<Ring, Double>>> partial, Emitter<Ring> out) {
      var builder = new RingBuilder(rings);
      partial.second().forEach(ring -> builder.addRing(ring.first(), ring.second()));
      builder.drain((ring, affinity) -> out.emit(ring));
    }
  }
}
