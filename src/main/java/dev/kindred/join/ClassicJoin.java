package dev.kindred.join;

import dev.kindred.model.KeyLink;
import dev.kindred.model.Kinds;
import dev.kindred.model.ListMember;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.model.Strategy;
import dev.kindred.rank.Rankings;
import dev.kindred.ranking.RankingCodec;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.SortRecords;
import dev.kindred.shuffle.task.Partitioning;
import org.apache.crunch.PCollection;

/**
 * The joins that make every link as a typed record, with Crunch's PTable joins, and then keep each
 * user's best matches with an Aggregator. Cost: that of {@link Links} and of {@link Rankings}, and
 * one shuffle to sort.
 */
record ClassicJoin(Strategy strategy) implements Join {
  @Override
  public Packed<Ranking> rank(Packed<ListMember> lists, Kinds kinds, MatchOptions options) {
    Packed<ListMember> shared =
        strategy == Strategy.MAP ? lists.cached() : lists.reusable(Partitioning.NONE);
    var linker = new Linker(options, kinds);
    PCollection<KeyLink> links =
        strategy == Strategy.BUCKET && lists.isMapSide()
            ? BucketJoin.merge(shared.unpack(), linker)
            : Links.of(shared.unpack(), strategy, linker);
    return RankingCodec.pack(Rankings.ofKeyLinks(links, options), lists.sizing())
        .withSideOutputsOf(shared)
        .shuffle(Partitioning.BY_SHARD, new SortRecords<>(RankingCodec.INSTANCE));
  }
}
