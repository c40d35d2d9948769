package dev.kindred.join;

import static java.util.Objects.requireNonNull;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.model.MatchOptions;
import dev.kindred.rank.ListChunk;
import dev.kindred.rank.RankingCounter;
import dev.kindred.rank.RankingEncoder;
import dev.kindred.rank.Scoring;
import dev.kindred.rank.Shard;
import dev.kindred.rank.ShardRanker;
import dev.kindred.rank.ShardSize;
import dev.kindred.shuffle.BlockWriter;
import dev.kindred.shuffle.KeyRange;
import dev.kindred.shuffle.Lane;
import dev.kindred.shuffle.Partitioning;
import dev.kindred.shuffle.Spool;
import dev.kindred.shuffle.Task;
import dev.kindred.shuffle.Work;
import dev.kindred.visit.Layout;
import dev.kindred.visit.WatchList;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The work after a shuffle by shard: ranks the shard's users, in order. A shard that is too big for
 * the heap is ranked one range of ids at a time, each with the lists that it needs.
 */
record RankShard(MatchOptions options, int shards) implements Work {
  @Override
  public PartWorker begin(Task task) {
    var tally = new RankingCounter(task);
    var watched = new WatchList(options);
    Map<Integer, ShardSize> sizes = new HashMap<>();
    return new PartWorker() {
      @Override
      public void notice(int shard, Cursor entries) {
        sizes.computeIfAbsent(shard, unused -> new ShardSize()).add(entries);
      }

      @Override
      public void work(int shard, Spool blocks) {
        BlockWriter out = task.writer(Lane.RANKINGS, shard);
        ShardSize size = requireNonNull(sizes.get(shard));
        KeyRange.runInPasses(
            new Pass(RankShard.this, shard, watched, blocks, size, out, tally), task.heapBytes());
        out.flush();
      }
    };
  }

  private static final class Pass implements KeyRange.Job {
    private static final int BATCH = 32;

    private final RankShard work;
    private final int shardNumber;
    private final WatchList watched;
    private final Spool blocks;
    private final ShardSize whole;
    private final BlockWriter out;
    private final RankingCounter tally;
    private final boolean scored;
    private final ListChunk chunk;
    private final RankingEncoder encoder = new RankingEncoder();
    private final Slice id = new Slice();

    Pass(
        RankShard work,
        int shardNumber,
        WatchList watched,
        Spool blocks,
        ShardSize whole,
        BlockWriter out,
        RankingCounter tally) {
      this.work = work;
      this.shardNumber = shardNumber;
      this.watched = watched;
      this.blocks = blocks;
      this.whole = whole;
      this.out = out;
      this.tally = tally;
      scored = new Scoring(work.options).isShown();
      chunk = new ListChunk(Layout.ofLists(work.options));
    }

    @Override
    public void forEachKey(Consumer<Slice> action) {
      blocks.forEach(
          eachChunk(
              () -> {
                while (chunk.nextMember(id)) {
                  if (isOurs(id)) {
                    action.accept(id);
                  }
                }
              }));
    }

    @Override
    public boolean runWithin(KeyRange range, long heapBytes) {
      ShardSize size = range.isAll() ? whole : measure(range);
      if (size.avoidableHeap() > heapBytes) {
        return false;
      }
      Shard shard = load(range, size);
      var ranker = new ShardRanker(shard, work.options);
      for (int from = 0; from < shard.subjects(); from += BATCH) {
        int to = Math.min(from + BATCH, shard.subjects());
        shard.warm(from, to);
        for (int subject = from; subject < to; subject++) {
          write(shard, ranker, subject);
        }
      }
      return true;
    }

    private ShardSize measure(KeyRange range) {
      var size = new ShardSize();
      blocks.forEach(
          eachChunk(
              () -> {
                if (isNeeded(range)) {
                  size.add(chunk);
                }
              }));
      return size;
    }

    private Shard load(KeyRange range, ShardSize size) {
      var shard = new Shard(Layout.ofLists(work.options), size);
      Predicate<Slice> isSubject = user -> isOurs(user) && range.contains(user);
      Consumer<Cursor> loader =
          eachChunk(
              () -> {
                if (isNeeded(range)) {
                  shard.add(chunk, isSubject);
                }
              });
      if (range.isAll()) {
        blocks.forEachLastTime(loader);
      } else {
        blocks.forEach(loader);
      }
      shard.index();
      return shard;
    }

    /** A list of several chunks is in every pass: no one chunk can tell that it is not needed. */
    private boolean isNeeded(KeyRange range) {
      if (range.isAll() || !chunk.isWhole()) {
        return true;
      }
      while (chunk.nextMember(id)) {
        if (range.contains(id) && isOurs(id)) {
          return true;
        }
      }
      return false;
    }

    private boolean isOurs(Slice user) {
      return Partitioning.partOf(user, work.shards) == shardNumber && watched.contains(user);
    }

    private void write(Shard shard, ShardRanker ranker, int subject) {
      int kept = ranker.rank(subject);
      if (kept == 0) {
        return;
      }

      Bytes block = out.begin();
      int frame = block.beginFrame();
      encoder.begin(shard.id(shard.subject(subject), id), ranker.candidates(), kept, block);
      encoder.matches(ranker.best(), kept, shard, scored, block);
      encoder.end(block);
      block.endFrame(frame);
      out.end();
      tally.add(kept, ranker.candidates());
    }

    private Consumer<Cursor> eachChunk(Runnable action) {
      return block -> {
        while (block.hasMore()) {
          chunk.read(block);
          action.run();
        }
      };
    }
  }
}
