package dev.kindred.shuffle;

import static java.util.Objects.requireNonNull;

import dev.kindred.model.Block;
import dev.kindred.shuffle.task.Codec;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.shuffle.task.Task;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.crunch.PCollection;
import org.apache.crunch.PTable;
import org.apache.crunch.types.PType;
import org.jspecify.annotations.Nullable;

/**
 * A PCollection of {@code T}, packed into blocks. Its {@link Codec} says how.
 *
 * <p>Besides this main output, it carries the named side outputs of all earlier steps, such as
 * evidence and {@link Counters}. They pass through each shuffle with the tasks' other blocks, so a
 * task that is retried counts once.
 *
 * <p>A step is added to the pipeline only when its output is used, since the use decides how the
 * step partitions it. To use one output twice, take {@link #reusable}.
 */
public final class Packed<T> {
  /** Adds the step that makes the blocks to the pipeline. */
  private interface Producer {
    PTable<String, Block> blocksFor(NextUse use);
  }

  private final Codec<T> codec;
  private final Sizing sizing;
  private final Producer producer;
  private boolean shuffled;
  private boolean reusable;
  private Set<Partitioning> shufflesToSkip = Set.of();
  private Counters.@Nullable Check check;

  private Packed(Codec<T> codec, Sizing sizing, Producer producer) {
    this.codec = codec;
    this.sizing = sizing;
    this.producer = producer;
  }

  /** Packs records. Cost: no shuffle. */
  public static <I, T> Packed<T> pack(
      String name, PCollection<I> records, Packer<I> packer, Codec<T> codec, Sizing sizing) {
    return new Packed<>(
        codec, sizing, to -> new TaskFn<>(name, packer, sizing, to, false).applyTo(records));
  }

  /** Like {@link #pack}, for splits of files. On MemPipeline several are read at once. */
  public static <I, T> Packed<T> read(
      String name, PCollection<I> splits, Packer<I> reader, Codec<T> codec, Sizing sizing) {
    return new Packed<>(
        codec, sizing, to -> new TaskFn<>(name, reader, sizing, to, true).applyTo(splits));
  }

  /**
   * Brings each part's blocks together, and gives the parts to a step. Cost: one shuffle, unless
   * {@link #needingNoShuffle} says that it is not needed.
   */
  public <U> Packed<U> shuffle(Partitioning by, Step<T, U> step) {
    boolean inPlace = shufflesToSkip.contains(by) && !sizing.isInMemory();
    var next =
        new Packed<>(
            step.output(), sizing, to -> inPlace ? mapSide(step, to) : reduceSide(by, step, to));
    next.shuffled = !inPlace;
    next.shufflesToSkip = inPlace ? shufflesToSkip : Set.of();
    next.check = inPlace ? check : null;
    return next;
  }

  /** Returns the typed records. Cost: no shuffle. */
  public PCollection<T> unpack() {
    return unpack(codec, codec.type());
  }

  /** Returns the typed records of an output, which may be a side output. */
  public <S> PCollection<S> unpack(Codec<S> output, PType<S> type) {
    return Blocks.unpack(producer.blocksFor(NextUse.of(Partitioning.NONE)), output, type);
  }

  /**
   * Returns the blocks to be stored, for a MapReduce target. Each part's blocks come together, and
   * its records in order.
   */
  public PCollection<Block> toStore() {
    NextUse plain = NextUse.of(Partitioning.NONE);
    return producer.blocksFor(plain.toFiles(null, plain.progress())).values();
  }

  /**
   * Like {@link #toStore}, for MemPipeline. It runs all the steps, and each thread of the last one
   * writes to a sink of its own as it goes, since a small input can have a huge result.
   */
  public void store(Supplier<? extends BlockSink> sinks, ProgressListener progress) {
    // Each step asks the one before it for its blocks, and MemPipeline runs a step as it is added.
    producer.blocksFor(NextUse.of(Partitioning.NONE).toFiles(sinks, progress));
  }

  /** Adds the step now, so that all uses share it. Only a shuffle {@code by} this may follow. */
  public Packed<T> reusable(Partitioning by) {
    return sharing(producer.blocksFor(NextUse.of(by)));
  }

  /** Like {@link #reusable}, and the planner stores the blocks rather than run the step twice. */
  public Packed<T> cached() {
    return sharing(producer.blocksFor(NextUse.of(Partitioning.NONE)).cache());
  }

  /** Promises that the steps after these shuffles give the same result in each map task. */
  public Packed<T> needingNoShuffle(Partitioning... by) {
    Packed<T> grouped = with(producer);
    grouped.shufflesToSkip = Set.of(by);
    return grouped;
  }

  /** Has the counters of all tasks added up and checked in the next shuffle. */
  public Packed<T> checked(Counters.Check sums) {
    Packed<T> checked = with(producer);
    checked.check = sums;
    return checked;
  }

  /**
   * Returns {@link #reusable} blocks that have passed their check, for a use with no shuffle of its
   * own. Cost: one shuffle, except on MemPipeline, which has all the counters at hand.
   */
  public Packed<T> afterCheck(Partitioning by) {
    if (!sizing.isInMemory()) {
      return shuffle(by, new PassOn<>("check the input", codec)).reusable(by);
    }
    var sums = new Counters();
    Blocks.entriesOf(Counters.OUTPUT, producer.blocksFor(NextUse.of(by))).forEach(sums::add);
    requireNonNull(check).accept(sums);
    return this;
  }

  public Packed<T> union(Packed<T> other) {
    Packed<T> both = with(to -> producer.blocksFor(to).union(other.producer.blocksFor(to)));
    both.reusable |= other.reusable;
    return both;
  }

  /** Adds the side outputs of earlier blocks, whose main output went its own way as records. */
  public Packed<T> withSideOutputsOf(Packed<?> earlier) {
    Producer sideOutputs =
        to -> Blocks.without(earlier.codec.name(), earlier.producer.blocksFor(to));
    Packed<T> both = union(new Packed<>(codec, sizing, sideOutputs));
    both.reusable |= earlier.reusable;
    return both;
  }

  /** Says whether these blocks come straight from map tasks, with no shuffle before them. */
  public boolean isMapSide() {
    return !shuffled;
  }

  public Sizing sizing() {
    return sizing;
  }

  private PTable<String, Block> reduceSide(Partitioning by, Step<T, ?> step, NextUse to) {
    PTable<String, Block> blocks = producer.blocksFor(to.earlier(by));
    var reducer = new StepRunner.ReduceSide(codec.name(), step, to.stored(), check);
    try {
      return new TaskFn<>(step.name(), reducer, sizing, to, true)
          .applyTo(Blocks.group(blocks, by, sizing));
    } finally {
      if (sizing.isInMemory() && !reusable) {
        blocks.materialize().forEach(keyed -> Blocks.handle(keyed).closeStore());
      }
    }
  }

  private PTable<String, Block> mapSide(Step<T, ?> step, NextUse to) {
    var mapper = new StepRunner.MapSide(codec.name(), step);
    return new TaskFn<>(step.name(), mapper, sizing, to, false)
        .applyTo(producer.blocksFor(to.earlier(Partitioning.NONE)));
  }

  private Packed<T> sharing(PTable<String, Block> blocks) {
    Packed<T> shared = with(to -> blocks);
    shared.reusable = true;
    return shared;
  }

  private Packed<T> with(Producer other) {
    var copy = new Packed<>(codec, sizing, other);
    copy.shuffled = shuffled;
    copy.reusable = reusable;
    copy.shufflesToSkip = shufflesToSkip;
    copy.check = check;
    return copy;
  }

  private record PassOn<T>(String name, Codec<T> output) implements Step<T, T> {
    @Override
    public Consumer<Part> start(Task task) {
      return Part::passOn;
    }
  }
}
