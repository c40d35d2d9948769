package dev.kindred.shuffle.task;

import dev.kindred.model.Block;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;

/** What the code of one mapper, reducer or thread works with: outputs, counters and some heap. */
public final class Task {
  private final Configuration conf;
  private final Sizing sizing;
  private final Partitioning next;
  private final long heapBytes;
  private final Consumer<Block> out;
  private final DoubleConsumer progress;
  private final Counters counters = new Counters();
  private final List<Runnable> finishers = new ArrayList<>();
  private byte[] readBuffer = {};

  /** {@code out} must copy a block that it keeps. */
  public Task(
      Configuration conf,
      Sizing sizing,
      Partitioning next,
      Consumer<Block> out,
      DoubleConsumer progress) {
    this.conf = conf;
    this.sizing = sizing;
    this.next = next;
    this.out = out;
    this.progress = progress;
    heapBytes = sizing.taskHeapBytes(conf);
  }

  public Configuration configuration() {
    return conf;
  }

  public Sizing sizing() {
    return sizing;
  }

  /** Says how the main output is to be partitioned. */
  public Partitioning next() {
    return next;
  }

  /** Returns the number of parts for a shuffle by user or by key, or 1 if none follows. */
  public int partitions() {
    return next == Partitioning.NONE ? 1 : sizing.partitions();
  }

  /** Returns a writer to many parts of an output. It is flushed when the task ends. */
  public PartitionedWriter writer(Codec<?> output, int parts) {
    var writer = new PartitionedWriter(output.name(), parts, heapBytes / 8, out);
    atEnd(writer::flush);
    return writer;
  }

  /** Returns a writer to one part of an output. Flush it before another part is begun. */
  public BlockWriter partWriter(String output, int part) {
    return new BlockWriter(output, part, out);
  }

  /** Returns this task's counters, which are sent on when it ends. */
  public Counters counters() {
    return counters;
  }

  /** Returns how much heap the task's tables may take. */
  public long heapBytes() {
    return heapBytes;
  }

  /** Tells how much of the present split or part is done, from 0 to 1. */
  public void progress(double done) {
    progress.accept(done);
  }

  /** Runs this when the task ends, before all that was registered earlier. */
  public void atEnd(Runnable finisher) {
    finishers.add(finisher);
  }

  public void finish() {
    while (!finishers.isEmpty()) {
      finishers.remove(finishers.size() - 1).run();
    }
    counters.writeTo(this);
  }

  public void send(String output, int part, ByteBuffer entries) {
    out.accept(new Block(output, part, entries));
  }

  /** Returns the one array that this task reads blocks into, so that it stays in cache. */
  byte[] readBuffer(int size) {
    readBuffer = ByteArrays.grow(readBuffer, size, 0);
    return readBuffer;
  }
}
