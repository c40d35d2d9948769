package dev.kindred.list;

import dev.kindred.bytes.Chains;
import dev.kindred.entry.VisitEntry;
import dev.kindred.entry.WatchList;
import dev.kindred.model.MatchOptions;
import dev.kindred.shuffle.task.BlockWriter;
import dev.kindred.shuffle.task.HiveHash;
import dev.kindred.shuffle.task.PartitionedWriter;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.Task;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.function.IntConsumer;

/**
 * Writes lists in chunks. Before a shuffle by shard, a list goes to every shard that is to rank one
 * of its members, so a list of n users is copied min(n, shards) times.
 */
final class ListWriter implements IntConsumer {
  private final KeyLists lists;
  private final boolean sharded;
  private final PartitionedWriter out;
  private final WatchList watched;
  private final ListChunk chunk;
  private final VisitEntry entry = new VisitEntry();

  // The shards that want the current list. Between lists, the flags are all false.
  private final IntArrayList wanting = new IntArrayList();
  private final boolean[] wants;

  ListWriter(Task task, KeyLists lists, ListCodec codec, MatchOptions options) {
    this.lists = lists;
    sharded = task.next() == Partitioning.BY_SHARD;
    wants = new boolean[sharded ? task.sizing().shards() : 1];
    out = task.writer(codec, wants.length);
    watched = new WatchList(sharded ? options : MatchOptions.create());
    chunk = new ListChunk(codec.layout());
  }

  @Override
  public void accept(int key) {
    findShards(key);
    for (int visit = lists.first(key); visit != Chains.END && !wanting.isEmpty(); ) {
      chunk.begin(lists.usersOf(key));
      do {
        visit = lists.read(visit, entry);
      } while (chunk.add(entry) < BlockWriter.FULL_BLOCK && visit != Chains.END);
      for (int i = 0; i < wanting.size(); i++) {
        chunk.write(entry.key, !sharded, out.begin());
        out.end(wanting.getInt(i));
      }
    }
    while (!wanting.isEmpty()) {
      wants[wanting.popInt()] = false;
    }
  }

  private void findShards(int key) {
    for (int visit = lists.first(key); visit != Chains.END && wanting.size() < wants.length; ) {
      visit = lists.read(visit, entry);
      int shard = HiveHash.partOf(entry.user, wants.length);
      if (!wants[shard] && watched.contains(entry.user)) {
        wants[shard] = true;
        wanting.add(shard);
      }
    }
  }
}
