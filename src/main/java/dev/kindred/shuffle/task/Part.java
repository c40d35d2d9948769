package dev.kindred.shuffle.task;

import dev.kindred.bytes.Cursor;
import dev.kindred.model.Block;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** All the blocks of one partition or shard, in no fixed order. It can be read many times. */
public final class Part implements AutoCloseable {
  private final Task task;
  private final BlockStore store;
  private final List<BlockStore.Kept> blocks = new ArrayList<>();
  private String output = "";
  private int number;
  private long bytes;

  public Part(Task task) {
    this.task = task;
    store = task.newStore();
  }

  public int number() {
    return number;
  }

  /** Returns the size of all entries. */
  public long bytes() {
    return bytes;
  }

  /** Hands over the entries, a block at a time. They are valid only during the call. */
  public void forEach(Consumer<Cursor> reader) {
    for (BlockStore.Kept block : blocks) {
      reader.accept(Cursor.of(block.read(task::readBuffer)));
    }
  }

  /** Sends the blocks on as they are. */
  public void passOn() {
    forEach(entries -> task.send(output, number, entries.rest()));
  }

  @Override
  public void close() {
    store.close();
  }

  public String output() {
    return output;
  }

  /** A reducer reuses its block, so that is copied. MemPipeline's blocks are kept already. */
  public void add(Block block) {
    BlockStore.Kept kept = block instanceof BlockStore.Kept already ? already : store.keep(block);
    blocks.add(kept);
    output = block.getOutput();
    number = block.getPart();
    bytes += kept.size();
  }
}
