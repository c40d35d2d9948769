package dev.kindred.shuffle;

import static java.util.Objects.requireNonNull;

import dev.kindred.bytes.Cursor;
import dev.kindred.model.Block;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.Pair;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Packing} as a DoFn, and turns what it counts into Crunch counters. */
final class TaskFn<T> extends DoFn<T, Pair<Integer, Block>> {
  private static final long serialVersionUID = 1;

  private final Packing<T> packing;
  private final boolean emittedAreKept;
  private final transient @Nullable Consumer<Block> drain;
  private transient @Nullable Emitter<Pair<Integer, Block>> emitter;
  private transient Task task;
  private transient Consumer<T> records;

  /** Blocks go to {@code drain}, if there is one, and are not emitted. */
  TaskFn(Packing<T> packing, Sizing sizing, @Nullable Consumer<Block> drain) {
    emittedAreKept = sizing.isInMemory();
    this.packing = packing;
    this.drain = drain;
  }

  @Override
  public void initialize() {
    task = new Task(Sizing.taskHeapBytes(getConfiguration()), drain == null ? this::emit : drain);
    records = packing.begin(task);
  }

  @Override
  public void process(T record, Emitter<Pair<Integer, Block>> out) {
    emitter = out;
    records.accept(record);
  }

  @Override
  public void cleanup(Emitter<Pair<Integer, Block>> out) {
    emitter = out;
    task.finish();
    task.counters().forEachCounter(this::increment);
  }

  /** No step changes a block, so several can take the same one. */
  @Override
  public boolean disableDeepCopy() {
    return true;
  }

  private void emit(Block block) {
    progress();
    Block emitted = block;
    if (emittedAreKept) {
      byte[] copy = Cursor.of(block.getEntries()).copyRest();
      emitted = new Block(block.getLane(), block.getPart(), ByteBuffer.wrap(copy));
    }
    requireNonNull(emitter).emit(Pair.of(Blocks.keyOf(block), emitted));
  }
}
