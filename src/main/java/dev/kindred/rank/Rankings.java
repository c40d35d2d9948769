package dev.kindred.rank;

import dev.kindred.model.KeyLink;
import dev.kindred.model.Link;
import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Overlap;
import dev.kindred.model.Rank;
import dev.kindred.model.Ranking;
import dev.kindred.model.UserPair;
import dev.kindred.score.Scoring;
import dev.kindred.shuffle.Blocks;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.types.Conversion;
import dev.kindred.types.Types;
import java.util.ArrayList;
import java.util.List;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.MapFn;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pair;
import org.apache.crunch.fn.Aggregators.SimpleAggregator;
import org.apache.crunch.types.avro.Avros;

/** The step from links to rankings, as a transform of typed records. */
public final class Rankings {
  private Rankings() {}

  /**
   * Returns each user's best matches. A user with no match is absent. Each link must come once.
   *
   * <p>Cost: two shuffles, by pair of users and by user. Both have a combiner, so no user swamps a
   * reducer. Memory is O(top), however many links a user has.
   */
  public static PCollection<Ranking> of(PCollection<Link> links, MatchOptions options) {
    return ofKeyLinks(Conversion.of(links, KeyLink.class), requireCounting(options));
  }

  /** Returns the options, or fails if they ask for what the records of the classic steps lack. */
  public static MatchOptions requireCounting(MatchOptions options) {
    if (options.rank() == Rank.AFFINITY) {
      throw new IllegalArgumentException(
          "Shared visits and links have no shares. Use RelatedUsers for affinity.");
    }
    return options;
  }

  /** Like {@link #of}, for every rank. */
  public static PCollection<Ranking> ofKeyLinks(PCollection<KeyLink> links, MatchOptions options) {
    int reducers = Sizing.of(links).reducers();
    return links
        .parallelDo(
            "key links by pair",
            new KeyByPairFn(),
            Types.tableOf(Types.records(UserPair.class), Types.records(Overlap.class)))
        .groupByKey(reducers)
        .combineValues(new AddOverlaps())
        .parallelDo(
            "score matches",
            new ScoreFn(new Scoring(options)),
            Types.tableOf(Avros.strings(), Types.rankings()))
        .groupByKey(Blocks.groupingBy("user_id", reducers).build())
        .combineValues(new TopMatches(options.top()))
        .values();
  }

  private static final class KeyByPairFn extends MapFn<KeyLink, Pair<UserPair, Overlap>> {
    private static final long serialVersionUID = 1;

    @Override
    public Pair<UserPair, Overlap> map(KeyLink link) {
      List<Integer> counted = link.getCounts() ? List.of(link.getIpUsers()) : List.of();
      return Pair.of(
          new UserPair(link.getUserId(), link.getOtherId()),
          new Overlap(counted, 1, link.getBothIps(), link.getCounts() ? link.getAffinity() : 0));
    }
  }

  /** Keeps each IP's size, since weights must be added from the rarest IP up. */
  private static final class AddOverlaps extends SimpleAggregator<Overlap> {
    private static final long serialVersionUID = 1;
    private transient List<Integer> ipUsers = new ArrayList<>();
    private int commonIps;
    private int bothIps;
    private double affinity;

    @Override
    public void reset() {
      ipUsers = new ArrayList<>();
      commonIps = 0;
      affinity = 0;
    }

    @Override
    public void update(Overlap overlap) {
      ipUsers.addAll(overlap.getIpUsers());
      commonIps += overlap.getCommonIps();
      bothIps = overlap.getBothIps();
      affinity += overlap.getAffinity();
    }

    @Override
    public Iterable<Overlap> results() {
      ipUsers.sort(null);
      return List.of(new Overlap(ipUsers, commonIps, bothIps, affinity));
    }
  }

  private static final class ScoreFn extends DoFn<Pair<UserPair, Overlap>, Pair<String, Ranking>> {
    private static final long serialVersionUID = 1;
    private final Scoring scoring;

    ScoreFn(Scoring scoring) {
      this.scoring = scoring;
    }

    @Override
    public void process(Pair<UserPair, Overlap> pair, Emitter<Pair<String, Ranking>> out) {
      Overlap overlap = pair.second();
      List<Integer> rarestFirst = overlap.getIpUsers();
      double score = scoring.score(overlap);
      if (!scoring.isMatch(rarestFirst.size(), score)) {
        return;
      }
      var match =
          new Match(
              pair.first().getOtherId(),
              rarestFirst.size(),
              rarestFirst.get(0),
              scoring.hasScore() ? score : null);
      String user = pair.first().getUserId();
      out.emit(Pair.of(user, new Ranking(user, 1, List.of(match))));
    }
  }
}
