package dev.kindred.ring;

import dev.kindred.bytes.Slice;
import dev.kindred.model.IdOrder;
import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.model.Ring;
import dev.kindred.rank.RankingPart;
import dev.kindred.shuffle.Sizing;
import dev.kindred.types.Types;
import java.io.Serializable;
import java.util.Comparator;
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

  private static final long serialVersionUID = 1;
  private static final int SMALLEST_SWALLOWING = 10;

  private final MatchOptions strong;

  private Rings(MatchOptions strong) {
    this.strong = strong;
  }

  /** Returns the default: matches of at least two IPs, however busy those are. */
  public static Rings create() {
    return new Rings(MatchOptions.create().withMinShared(2));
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
  public static boolean swallows(Ring ring, long allUsers) {
    return ring.getUsers().size() >= SMALLEST_SWALLOWING && 2L * ring.getUsers().size() > allUsers;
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

  /** Says whether a match joins its two users. */
  public boolean follows(int sharedIps, int rarestIpUsers) {
    return sharedIps >= strong.minShared() && rarestIpUsers <= strong.maxIpUsers();
  }

  private static <T> PCollection<Ring> join(PCollection<T> rankings, PartialRingsFn<T> partial) {
    return rankings
        .parallelDo("build partial rings", partial, Types.tableOf(Avros.ints(), Types.rings()))
        .groupByKey(1)
        .parallelDo("join partial rings", new JoinFn(), Types.rings());
  }

  private abstract static class PartialRingsFn<T> extends DoFn<T, Pair<Integer, Ring>> {
    private static final long serialVersionUID = 1;
    final Rings rings;
    transient RingBuilder builder;
    private transient long heapBytes;

    PartialRingsFn(Rings rings) {
      this.rings = rings;
    }

    abstract void add(T rankings, Runnable afterEachUser);

    @Override
    public void initialize() {
      builder = new RingBuilder();
      heapBytes = Sizing.jobTaskHeapBytes(getConfiguration()) / 2;
    }

    @Override
    public void process(T rankings, Emitter<Pair<Integer, Ring>> out) {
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
    public void cleanup(Emitter<Pair<Integer, Ring>> out) {
      builder.drain(ring -> out.emit(Pair.of(0, ring)));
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
        if (rings.follows(match.getSharedIps(), match.getRarestIpUsers())) {
          Slice other = Slice.of(match.getUserId());
          builder.addMatch(user, other, match.getSharedIps(), match.getRarestIpUsers());
        }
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
              if (rings.follows(ranking.shared(), ranking.rarest())) {
                builder.addMatch(
                    ranking.user(), ranking.other(), ranking.shared(), ranking.rarest());
              }
            }
            afterEachUser.run();
          });
    }
  }

  private static final class JoinFn extends DoFn<Pair<Integer, Iterable<Ring>>, Ring> {
    private static final long serialVersionUID = 1;

    @Override
    public void process(Pair<Integer, Iterable<Ring>> partial, Emitter<Ring> out) {
      var builder = new RingBuilder();
      partial.second().forEach(builder::addRing);
      builder.drain(out::emit);
    }
  }
}
