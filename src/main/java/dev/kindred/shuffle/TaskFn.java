package dev.kindred.shuffle;

import dev.kindred.model.Block;
import dev.kindred.model.KindredException;
import dev.kindred.shuffle.task.BlockStore;
import dev.kindred.shuffle.task.Failures;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.shuffle.task.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.PCollection;
import org.apache.crunch.PTable;
import org.apache.crunch.Pair;
import org.jspecify.annotations.Nullable;

/**
 * The DoFn of every step. Under MapReduce it is one {@link Task}. MemPipeline calls a DoFn from a
 * single thread, so there it gathers its splits or parts, and works on several at once.
 */
final class TaskFn<I> extends DoFn<I, Pair<String, Block>> {
  private static final long serialVersionUID = 1;

  private final String name;
  private final Packer<I> packer;
  private final Sizing sizing;
  private final Partitioning next;
  private final boolean concurrent;

  /** Only MemPipeline needs it, and that does not serialize the DoFn of a PTable. */
  private final transient NextUse use;

  private transient List<I> gathered;
  private transient @Nullable Task task;
  private transient @Nullable Consumer<I> worker;

  /** {@code independent} is true if inputs stay valid, and can be worked on in any order. */
  TaskFn(String name, Packer<I> packer, Sizing sizing, NextUse to, boolean independent) {
    this.name = name;
    this.packer = packer;
    this.sizing = sizing;
    next = to.by();
    use = to;
    concurrent = independent && sizing.isInMemory();
  }

  PTable<String, Block> applyTo(PCollection<I> inputs) {
    return inputs.parallelDo(name, this, Blocks.type());
  }

  @Override
  public void initialize() {
    gathered = new ArrayList<>();
  }

  @Override
  public void process(I input, Emitter<Pair<String, Block>> out) {
    if (concurrent) {
      gathered.add(input);
      return;
    }
    try {
      if (worker == null) {
        task = newTask(emittingTo(out::emit), done -> progress());
        worker = packer.start(task);
      }
      worker.accept(input);
    } catch (KindredException e) {
      throw Failures.record(getConfiguration(), e);
    }
  }

  @Override
  public void cleanup(Emitter<Pair<String, Block>> out) {
    Task only = task;
    task = null; // After a union, Crunch calls this once for each branch.
    worker = null;
    if (concurrent) {
      var inputs =
          new SharedInputs<>(gathered, done -> use.progress().update(name, use.stepsLeft(), done));
      inputs.workOn(sizing.threads(), this::runThread).forEach(blocks -> blocks.forEach(out::emit));
    } else if (only != null) {
      Failures.reporting(getConfiguration(), () -> finish(only));
    }
  }

  /** No step changes a block, so several can take the same one. */
  @Override
  public boolean disableDeepCopy() {
    return true;
  }

  private List<Pair<String, Block>> runThread(SharedInputs<I>.Taker inputs) throws IOException {
    List<Pair<String, Block>> blocks = new ArrayList<>();
    Supplier<? extends BlockSink> sinks = use.sinks();
    try (BlockSink sink = sinks == null ? null : sinks.get()) {
      Task its =
          newTask(sink == null ? emittingTo(blocks::add) : writingTo(sink), inputs::progress);
      inputs.forEach(packer.start(its));
      finish(its);
    }
    return blocks;
  }

  private Task newTask(Consumer<Block> out, DoubleConsumer progress) {
    return new Task(getConfiguration(), sizing, next, out, progress);
  }

  private void finish(Task finished) {
    finished.finish();
    finished.counters().forEachCounter(this::increment);
  }

  private static Consumer<Block> writingTo(BlockSink sink) {
    return block -> {
      try {
        sink.write(block);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  /** MapReduce copies a block that is emitted. MemPipeline holds it, and so gets a handle. */
  private Consumer<Block> emittingTo(Consumer<Pair<String, Block>> emitter) {
    if (!sizing.isInMemory()) {
      return block -> emitter.accept(Blocks.keyed(block));
    }
    var store = new BlockStore(sizing, getConfiguration());
    return block -> store.add(block, handle -> emitter.accept(Blocks.keyed(handle)));
  }
}
