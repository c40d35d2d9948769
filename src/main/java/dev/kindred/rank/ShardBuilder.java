package dev.kindred.rank;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Offsets;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.Layout;
import dev.kindred.list.ListChunk;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.function.Predicate;

/** Takes chunks of lists, and then numbers their users and makes a {@link Shard} of them. */
final class ShardBuilder {

  private final Layout layout;
  private final ShardSize total;
  private final Predicate<Slice> isSubject;
  private final Bytes data;

  // An item is a member: its id's offset in `data`, above twice its list's number, plus 1 if it is
  // a subject.
  private final long[] items;
  private int size;

  // List n has bounds[2n + 2] members. In build() it starts at position bounds[2n], and its next
  // member goes to bounds[2n + 1].
  private final int[] bounds;
  private int lists;
  private final Int2IntOpenHashMap keyUsersOfChunked = new Int2IntOpenHashMap();
  private final ByteTable chunkedKeys = new ByteTable();
  private final IntArrayList chunkedLists = new IntArrayList();

  // Member n of `sharedIds` has the item sharedItems[n], but for the list's number.
  private final ByteTable sharedIds = new ByteTable();
  private final LongArrayList sharedItems = new LongArrayList();
  private long avoidableIdHeap;

  private final Slice id = new Slice();
  private final Slice member = new Slice();

  ShardBuilder(Layout layout, ShardSize total, Predicate<Slice> isSubject) {
    this.layout = layout;
    this.total = total;
    this.isSubject = isSubject;
    bounds = new int[Math.toIntExact(2 * total.chunks() + 2)];
    items = new long[Math.toIntExact(total.members())];
    data = new Bytes(Math.toIntExact(total.copiedBytes()));
  }

  void add(ListChunk chunk) {
    if (chunk.count() == 0) {
      return;
    }
    int list = numberOf(chunk);
    bounds[2 * list + 2] += chunk.count();
    if (total.sharesIds(chunk)) {
      addSharing(chunk, list);
      return;
    }
    int fieldBytes = layout.bytes();
    int at = data.size();
    data.put(chunk.members());
    while (at < data.size()) {
      int offset = at + fieldBytes;
      at = Offsets.string(data.array(), offset, id).to();
      items[size++] = item(offset) | (2L * list);
    }
  }

  /** Returns the heap of the shared ids that a pass over fewer users might not need. */
  long avoidableIdHeap() {
    return avoidableIdHeap;
  }

  Shard build() {
    for (int list = 0; list < lists; list++) {
      bounds[2 * list + 2] += bounds[2 * list];
      bounds[2 * list + 3] = bounds[2 * list + 2];
    }
    var keyUsersByStart = new Int2IntOpenHashMap();
    keyUsersOfChunked.forEach((list, users) -> keyUsersByStart.put(bounds[2 * list], (int) users));
    return new Shard(layout, data.array(), items, bounds, keyUsersByStart);
  }

  private void addSharing(ListChunk chunk, int list) {
    for (int from = chunk.members().from(); chunk.nextId(id); from = id.to()) {
      int number = sharedIds.add(member.set(id.array(), from, id.to() - from));
      if (number == sharedItems.size()) {
        sharedItems.add(item(data.size() + layout.bytes()));
        data.put(member);
        avoidableIdHeap += chunk.isWhole() ? ShardSize.heapOfSharedIds(1, member.length()) : 0;
      }
      items[size++] = sharedItems.getLong(number) | (2L * list);
    }
  }

  /** Returns the item of the member whose id is in {@link #id}, and lies at this offset. */
  private long item(int offset) {
    return ((long) offset << 32) | (isSubject.test(id) ? 1 : 0);
  }

  private int numberOf(ListChunk chunk) {
    if (!chunk.isWhole()) {
      int chunked = chunkedKeys.add(chunk.key());
      if (chunked < chunkedLists.size()) {
        return chunkedLists.getInt(chunked);
      }
      chunkedLists.add(lists);
    }
    if (chunk.count() != chunk.keyUsers()) {
      keyUsersOfChunked.put(lists, chunk.keyUsers());
    }
    return lists++;
  }
}
