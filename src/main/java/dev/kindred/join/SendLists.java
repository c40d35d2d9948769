package dev.kindred.join;

import dev.kindred.bytes.Chains;
import dev.kindred.model.MatchOptions;
import dev.kindred.rank.ListChunk;
import dev.kindred.rank.ShardSize;
import dev.kindred.shuffle.BlockWriter;
import dev.kindred.shuffle.Lane;
import dev.kindred.shuffle.PartitionedWriter;
import dev.kindred.shuffle.Partitioning;
import dev.kindred.shuffle.Task;
import dev.kindred.visit.KeyLists;
import dev.kindred.visit.Layout;
import dev.kindred.visit.ListSink;
import dev.kindred.visit.VisitEntry;
import dev.kindred.visit.WatchList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.function.IntConsumer;

/** Sends each list, in chunks, to every shard that is to rank one of its members. */
record SendLists(MatchOptions options, int shards) implements ListSink {
  @Override
  public IntConsumer open(Task task, KeyLists lists) {
    return new Sender(task, lists, this);
  }

  private static final class Sender implements IntConsumer {
    private final KeyLists lists;
    private final PartitionedWriter out;
    private final WatchList watched;
    private final ListChunk chunk;
    private final VisitEntry entry = new VisitEntry();

    // The shards that want the current list. Between lists, the flags are all false.
    private final IntArrayList wanting = new IntArrayList();
    private final boolean[] wants;
    private final ShardSize[] sent;

    Sender(Task task, KeyLists lists, SendLists plan) {
      this.lists = lists;
      out = task.dealer(Lane.WORK, plan.shards);
      watched = new WatchList(plan.options);
      chunk = new ListChunk(Layout.ofLists(plan.options));
      wants = new boolean[plan.shards];
      sent = new ShardSize[plan.shards];
      Arrays.setAll(sent, shard -> new ShardSize());
      task.atEnd(() -> announce(task));
    }

    @Override
    public void accept(int ip) {
      findShards(ip);
      for (int visit = lists.first(ip); visit != Chains.END && !wanting.isEmpty(); ) {
        chunk.begin();
        do {
          visit = lists.read(visit, entry);
        } while (chunk.add(entry) < BlockWriter.FULL_BLOCK && visit != Chains.END);
        for (int i = 0; i < wanting.size(); i++) {
          chunk.write(entry.key, lists.usersOf(ip), out.begin());
          out.end(wanting.getInt(i));
          sent[wanting.getInt(i)].add(chunk);
        }
      }
      while (!wanting.isEmpty()) {
        wants[wanting.popInt()] = false;
      }
    }

    private void announce(Task task) {
      PartitionedWriter notices = task.dealer(Lane.NOTICES, sent.length);
      for (int shard = 0; shard < sent.length; shard++) {
        sent[shard].write(notices.begin());
        notices.end(shard);
      }
    }

    private void findShards(int ip) {
      for (int visit = lists.first(ip); visit != Chains.END && wanting.size() < wants.length; ) {
        visit = lists.read(visit, entry);
        int shard = Partitioning.partOf(entry.user, wants.length);
        if (!wants[shard] && watched.contains(entry.user)) {
          wants[shard] = true;
          wanting.add(shard);
        }
      }
    }
  }
}
