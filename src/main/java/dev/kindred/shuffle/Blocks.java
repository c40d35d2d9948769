package dev.kindred.shuffle;

import dev.kindred.bytes.Cursor;
import dev.kindred.model.Block;
import dev.kindred.shuffle.task.BlockStore;
import dev.kindred.shuffle.task.Codec;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.Sizing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.avro.mapred.AvroValue;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.FilterFn;
import org.apache.crunch.GroupingOptions;
import org.apache.crunch.PCollection;
import org.apache.crunch.PGroupedTable;
import org.apache.crunch.PTable;
import org.apache.crunch.Pair;
import org.apache.crunch.impl.mem.MemPipeline;
import org.apache.crunch.types.PTableType;
import org.apache.crunch.types.PType;
import org.apache.crunch.types.avro.Avros;
import org.apache.hadoop.mapreduce.Partitioner;

/** The Crunch operations on a PTable of blocks. A block's key is its output's name and its part. */
public final class Blocks {
  /** Says, in a job's configuration, what its shuffle is by. */
  public static final String SHUFFLE_KEY = "kindred.shuffle.key";

  private Blocks() {}

  /** Begins the options of any shuffle, with what a plan is to show as its key. */
  public static GroupingOptions.Builder groupingBy(String key, int reducers) {
    return GroupingOptions.builder().conf(SHUFFLE_KEY, key).numReducers(reducers);
  }

  static PTableType<String, Block> type() {
    return Avros.tableOf(Avros.strings(), Avros.specifics(Block.class));
  }

  static Pair<String, Block> keyed(Block block) {
    return Pair.of(block.getOutput() + "/" + block.getPart(), block);
  }

  static PGroupedTable<String, Block> group(
      PTable<String, Block> blocks, Partitioning by, Sizing sizing) {
    // Given options, MemPipeline builds a Hadoop job for them, which is slow and has no effect.
    return sizing.isInMemory()
        ? blocks.groupByKey()
        : blocks.groupByKey(
            groupingBy(by.toString(), sizing.reducers()).partitionerClass(ByPart.class).build());
  }

  static PTable<String, Block> without(String output, PTable<String, Block> blocks) {
    return blocks.filter("keep side outputs", new WithoutFn(output));
  }

  static <T> PCollection<T> unpack(PTable<String, Block> blocks, Codec<T> codec, PType<T> type) {
    if (!(blocks.getPipeline() instanceof MemPipeline)) {
      return blocks.parallelDo("unpack " + codec.name(), new UnpackFn<>(codec), type);
    }
    // A DoFn's records would all be held at once. These are made as they are asked for.
    Iterable<T> records = () -> new Unpacker<>(entriesOf(codec.name(), blocks).iterator(), codec);
    return MemPipeline.typedCollectionOf(type, records);
  }

  /** Returns the entries of one output on MemPipeline. Each block is read when it is reached. */
  static Stream<Cursor> entriesOf(String output, PTable<String, Block> blocks) {
    List<Supplier<Cursor>> readers = new ArrayList<>();
    for (Pair<String, Block> keyed : blocks.materialize()) {
      BlockStore.Handle handle = handle(keyed);
      for (int i = 0; handle.getOutput().equals(output) && i < handle.blocks(); i++) {
        int block = i;
        readers.add(() -> handle.read(block, byte[]::new));
      }
    }
    return readers.stream().map(Supplier::get);
  }

  static BlockStore.Handle handle(Pair<String, Block> onMemPipeline) {
    return (BlockStore.Handle) onMemPipeline.second();
  }

  /** Gives parts to reducers in turn. */
  public static final class ByPart extends Partitioner<Object, AvroValue<Block>> {
    @Override
    public int getPartition(Object key, AvroValue<Block> block, int reducers) {
      return block.datum().getPart() % reducers;
    }
  }

  private static final class Unpacker<T> implements Iterator<T> {
    private final Iterator<Cursor> blocks;
    private final Codec<T> codec;
    private final Queue<T> decoded = new ArrayDeque<>();

    Unpacker(Iterator<Cursor> blocks, Codec<T> codec) {
      this.blocks = blocks;
      this.codec = codec;
    }

    @Override
    public boolean hasNext() {
      while (decoded.isEmpty() && blocks.hasNext()) {
        codec.decode(blocks.next(), decoded::add);
      }
      return !decoded.isEmpty();
    }

    @Override
    public T next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return decoded.remove();
    }
  }

  private static final class UnpackFn<T> extends DoFn<Pair<String, Block>, T> {
    private static final long serialVersionUID = 1;
    private final Codec<T> codec;

    UnpackFn(Codec<T> codec) {
      this.codec = codec;
    }

    @Override
    public void process(Pair<String, Block> keyed, Emitter<T> out) {
      if (keyed.second().getOutput().equals(codec.name())) {
        codec.decode(Cursor.of(keyed.second().getEntries()), out::emit);
      }
    }

    /** Makes the planner store blocks between jobs, rather than these records. */
    @Override
    public float scaleFactor() {
      return 2;
    }
  }

  private static final class WithoutFn extends FilterFn<Pair<String, Block>> {
    private static final long serialVersionUID = 1;
    private final String output;

    WithoutFn(String output) {
      this.output = output;
    }

    @Override
    public boolean accept(Pair<String, Block> keyed) {
      return !keyed.second().getOutput().equals(output);
    }
  }
}
