package dev.kindred.join;

import dev.kindred.model.Kinds;
import dev.kindred.model.ListMember;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.model.Strategy;
import dev.kindred.shuffle.Packed;

/** A strategy for the self-join: how the lists of users become rankings. All give one result. */
public interface Join {
  static Join of(Strategy strategy) {
    return strategy.resolve() == Strategy.SHARD_LOCAL
        ? new ShardLocalJoin()
        : new ClassicJoin(strategy);
  }

  /** Returns the rankings in their shards, sorted by user, with the side outputs of the lists. */
  Packed<Ranking> rank(Packed<ListMember> lists, Kinds kinds, MatchOptions options);
}
