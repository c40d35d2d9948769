package dev.kindred.rank;

import dev.kindred.bytes.Slice;
import dev.kindred.entry.Layout;
import dev.kindred.list.ListChunk;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.SharedHeap;
import dev.kindred.shuffle.task.SortRange;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Builds the {@link Shard} for a range of ids, of only the lists that its users are on.
 *
 * <p>A <i>crowd</i> is a list too long to make a match by itself. Only those of its members are
 * loaded who may be on a shorter list as well, so a crowd takes little more than being read.
 */
final class ShardLoader implements SortRange.Job {
  private final Part lists;
  private final Layout layout;
  private final int smallestCrowd;
  private final Predicate<Slice> isOurs;
  private final Consumer<Shard> out;
  private final ListChunk chunk;
  private final Slice id = new Slice();

  /** {@code isOurs} tells the users who are to be ranked in this shard. */
  ShardLoader(
      Part lists, Layout layout, int smallestCrowd, Predicate<Slice> isOurs, Consumer<Shard> out) {
    this.lists = lists;
    this.layout = layout;
    this.smallestCrowd = smallestCrowd;
    this.isOurs = isOurs;
    this.out = out;
    chunk = new ListChunk(layout);
  }

  @Override
  public void forEachKey(Consumer<Slice> action) {
    forEachChunk(
        new SortRange(null, null),
        () -> {
          while (chunk.nextId(id)) {
            if (isOurs.test(id)) {
              action.accept(id);
            }
          }
        });
  }

  @Override
  public boolean runWithin(SortRange range, long heapBytes) {
    var size = new ShardSize(layout);
    var crowds = new ShardSize(layout);
    forEachChunk(range, () -> (isCrowd() ? crowds : size).add(chunk));
    if (size.leastAvoidableHeap() > heapBytes) {
      return false;
    }
    WantedIds wanted = crowds.members() == 0 ? new WantedIds(0) : addCrowds(range, size);
    try (SharedHeap heap = SharedHeap.reserve(size.mostHeap())) {
      Shard shard = load(range, size, wanted, heapBytes);
      if (shard != null) {
        heap.keepOnly(size.heapOf(shard));
        out.accept(shard);
      }
      return shard != null;
    }
  }

  /** Adds to the size the members of crowds who are on shorter lists, and returns those ids. */
  private WantedIds addCrowds(SortRange range, ShardSize size) {
    var wanted = new WantedIds(size.members());
    forEachChunk(
        range,
        () -> {
          while (!isCrowd() && chunk.nextId(id)) {
            wanted.add(id);
          }
        });
    forEachChunk(
        range,
        () -> {
          if (isCrowd()) {
            chunk.retain(wanted::mayContain);
            size.add(chunk);
          }
        });
    return wanted;
  }

  /** Returns null if the ids on long lists turn out to be too many for the heap. */
  private @Nullable Shard load(SortRange range, ShardSize size, WantedIds wanted, long heapBytes) {
    var builder = new ShardBuilder(layout, size, user -> isOurs.test(user) && range.contains(user));
    long room = heapBytes - size.leastAvoidableHeap();
    forEachChunk(
        range,
        () -> {
          if (isCrowd()) {
            chunk.retain(wanted::mayContain);
          }
          if (builder.avoidableIdHeap() <= room) {
            builder.add(chunk);
          }
        });
    return builder.avoidableIdHeap() <= room ? builder.build() : null;
  }

  private void forEachChunk(SortRange range, Runnable action) {
    lists.forEach(
        block -> {
          while (block.hasMore()) {
            chunk.read(block);
            if (isNeeded(range)) {
              action.run();
            }
          }
        });
  }

  /** A list of several chunks is in every pass: no one chunk can tell that it is not needed. */
  private boolean isNeeded(SortRange range) {
    if (range.isAll() || !chunk.isWhole()) {
      return true;
    }
    while (chunk.nextId(id)) {
      if (range.contains(id) && isOurs.test(id)) {
        chunk.rewind();
        return true;
      }
    }
    return false;
  }

  private boolean isCrowd() {
    return chunk.keyUsers() >= smallestCrowd;
  }
}
