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
  private final List<BlockStore.Handle> handles = new ArrayList<>();
  private String output = "";
  private int number;

  public Part(Task task) {
    this.task = task;
    store = new BlockStore(task.sizing(), task.configuration());
  }

  public int number() {
    return number;
  }

  /** Returns the size of all entries. */
  public long bytes() {
    return handles.stream().mapToLong(BlockStore.Handle::bytes).sum();
  }

  /** Hands over the entries, a block at a time. They are valid only during the call. */
  public void forEach(Consumer<Cursor> reader) {
    for (BlockStore.Handle handle : handles) {
      for (int block = 0; block < handle.blocks(); block++) {
        reader.accept(handle.read(block, task::readBuffer));
      }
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
    if (block instanceof BlockStore.Handle kept) {
      handles.add(kept);
    } else {
      store.add(block, handles::add);
    }
    output = block.getOutput();
    number = block.getPart();
  }
}
