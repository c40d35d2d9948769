package dev.kindred.join;

import dev.kindred.model.Kinds;
import dev.kindred.model.ListMember;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.rank.RankShard;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.task.Partitioning;

/**
 * The join that never shuffles a pair. Each list goes once to every user shard that holds one of
 * its members, and each shard ranks its own users. Cost: one shuffle.
 */
final class ShardLocalJoin implements Join {
  @Override
  public Packed<Ranking> rank(Packed<ListMember> lists, Kinds kinds, MatchOptions options) {
    return lists.shuffle(Partitioning.BY_SHARD, new RankShard(options, kinds));
  }
}
