package dev.kindred.rank;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.Layout;
import dev.kindred.entry.WatchList;
import dev.kindred.model.Kinds;
import dev.kindred.model.ListMember;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.model.Ranking;
import dev.kindred.ranking.RankingCodec;
import dev.kindred.ranking.RankingCounter;
import dev.kindred.ranking.RankingEncoder;
import dev.kindred.score.Affinity;
import dev.kindred.shuffle.Step;
import dev.kindred.shuffle.task.BlockWriter;
import dev.kindred.shuffle.task.Codec;
import dev.kindred.shuffle.task.HiveHash;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.shuffle.task.SortRange;
import dev.kindred.shuffle.task.Task;
import java.util.function.Consumer;

/**
 * The step after a shuffle by shard. It ranks the shard's users, in the order of their ids. A shard
 * that is too big for the heap is ranked one range of ids at a time.
 */
public record RankShard(MatchOptions options, Kinds kinds) implements Step<ListMember, Ranking> {
  @Override
  public String name() {
    return "rank each shard's users";
  }

  @Override
  public Codec<Ranking> output() {
    return RankingCodec.INSTANCE;
  }

  @Override
  public Consumer<Part> start(Task task) {
    return new Worker(task, options, new Affinity(options, kinds));
  }

  private static final class Worker implements Consumer<Part> {
    /** The subjects whose lists are brought into cache together. */
    private static final int BATCH = 32;

    private static final int SUBJECTS_BETWEEN_REPORTS = 64 * BATCH;

    private final Task task;
    private final MatchOptions options;
    private final Affinity affinity;
    private final WatchList watched;
    private final RankingCounter counter;
    private final RankingEncoder encoder = new RankingEncoder();
    private final Slice id = new Slice();

    Worker(Task task, MatchOptions options, Affinity affinity) {
      this.task = task;
      this.options = options;
      this.affinity = affinity;
      watched = new WatchList(options);
      counter = new RankingCounter(task);
    }

    @Override
    public void accept(Part lists) {
      int shards = task.sizing().shards();
      BlockWriter out = task.partWriter(RankingCodec.INSTANCE.name(), lists.number());
      var loader =
          new ShardLoader(
              lists,
              Layout.ofLists(options),
              options.rank() == Rank.AFFINITY
                  ? affinity.smallestCrowd(options.minScore())
                  : Integer.MAX_VALUE,
              user -> HiveHash.partOf(user, shards) == lists.number() && watched.contains(user),
              shard -> rank(shard, out));
      SortRange.runInPasses(loader, Sizing.loneTaskHeapBytes(task.configuration()));
      out.flush();
    }

    private void rank(Shard shard, BlockWriter out) {
      Ranker ranker =
          options.rank() == Rank.AFFINITY
              ? new AffinityRanker(shard, options, affinity)
              : options.maxGap().isPresent()
                  ? new GapRanker(shard, options)
                  : new CountRanker(shard, options);
      for (int from = 0; from < shard.subjects(); from += BATCH) {
        int to = Math.min(from + BATCH, shard.subjects());
        shard.prefetch(from, to);
        for (int subject = from; subject < to; subject++) {
          write(shard, ranker, subject, out);
        }
        if (from % SUBJECTS_BETWEEN_REPORTS == 0) {
          task.progress((double) from / shard.subjects());
        }
      }
    }

    private void write(Shard shard, Ranker ranker, int subject, BlockWriter out) {
      int kept = ranker.rank(subject);
      if (kept == 0) {
        return;
      }
      Bytes block = out.begin();
      int frame = block.beginFrame();
      encoder.begin(shard.id(shard.subject(subject), id), ranker.candidates(), kept, block);
      ranker.writeMatches(kept, block);
      encoder.end(block);
      block.endFrame(frame);
      out.end();
      counter.add(kept, ranker.candidates());
    }
  }
}
