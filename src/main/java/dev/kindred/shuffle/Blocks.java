package dev.kindred.shuffle;

import dev.kindred.bytes.Cursor;
import dev.kindred.model.Block;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.avro.mapred.AvroKey;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.FilterFn;
import org.apache.crunch.GroupingOptions;
import org.apache.crunch.PCollection;
import org.apache.crunch.PGroupedTable;
import org.apache.crunch.PTable;
import org.apache.crunch.Pair;
import org.apache.crunch.types.PTableType;
import org.apache.crunch.types.PType;
import org.apache.crunch.types.avro.Avros;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.Partitioner;

/** A PTable of blocks, keyed by their lane and part, and the sizes that their run was given. */
public record Blocks(PTable<Integer, Block> table, Sizing sizing) {
  /** Says, in a job's configuration, what its shuffle is by. */
  public static final String SHUFFLE_KEY = "kindred.shuffle.key";

  private static final int PART_BITS = 24;

  /** Turns a block's entries into typed records. */
  public interface Unpacking<T> extends Serializable {
    void unpack(Cursor entries, Emitter<T> out);
  }

  /** Packs typed records. Cost: no shuffle. */
  public static <T> Blocks pack(
      String name, PCollection<T> records, Packing<T> packing, Sizing sizing) {
    return new Blocks(
        records.parallelDo(name, new TaskFn<>(packing, sizing, null), type()), sizing);
  }

  /** Takes the blocks that a source packed, and turns the counters among them into counters. */
  public static Blocks of(String name, PCollection<Block> blocks, Sizing sizing) {
    return pack(name, blocks, new Relaying(), sizing);
  }

  /**
   * Brings each part's blocks together, and works on them. Cost: one shuffle.
   *
   * @param key what the parts are, for a plan to show
   */
  public Stage shuffle(String key, String name, Work work) {
    return new Stage(name, group(key), work, sizing);
  }

  /** Brings each part's stored records together, in order. Cost: one shuffle. */
  public Stage sort(String key, String name) {
    return new Stage(name, group(key), null, sizing);
  }

  /** Works on each mapper's blocks as one part, for input that lies partitioned already. */
  public Blocks workInPlace(String name, Work work) {
    return pack(name, table, new InPlace(work), sizing);
  }

  /** Returns one lane's entries as typed records. Cost: no shuffle. */
  public <T> PCollection<T> unpack(String name, Lane lane, Unpacking<T> unpacking, PType<T> type) {
    return table.parallelDo(name, new UnpackFn<>(lane, unpacking), type);
  }

  /** Stores these blocks, so that the planner never runs their stage once for each use. */
  public Blocks cached() {
    return new Blocks(table.cache(), sizing);
  }

  /** Returns these blocks, and those of {@code earlier} that no stage has worked on. */
  public Blocks withSideLanesOf(Blocks earlier) {
    return new Blocks(
        table.union(earlier.table.filter("keep counters", new SideLanesFn())), sizing);
  }

  /** Begins the options of any shuffle, with what a plan is to show as its key. */
  public static GroupingOptions.Builder groupingBy(String key, int reducers) {
    return GroupingOptions.builder().conf(SHUFFLE_KEY, key).numReducers(reducers);
  }

  /** Says whether this is the configuration of a job that shuffles blocks. */
  public static boolean areShuffledBy(Configuration job) {
    return ByPart.class.getName().equals(job.get(MRJobConfig.PARTITIONER_CLASS_ATTR));
  }

  static PTableType<Integer, Block> type() {
    return Avros.tableOf(Avros.ints(), Avros.specifics(Block.class));
  }

  static int keyOf(Block block) {
    return (block.getLane() << PART_BITS) | block.getPart();
  }

  static Lane laneOf(int key) {
    return Lane.of(key >>> PART_BITS);
  }

  static int partOf(int key) {
    return key & ((1 << PART_BITS) - 1);
  }

  private PGroupedTable<Integer, Block> group(String key) {
    // Given options, MemPipeline builds a Hadoop job for them, which is slow and to no effect.
    return sizing.isInMemory()
        ? table.groupByKey()
        : table.groupByKey(
            groupingBy(key, sizing.reducers()).partitionerClass(ByPart.class).build());
  }

  /** Deals parts out to reducers in turn. */
  public static final class ByPart extends Partitioner<AvroKey<Integer>, Object> {
    @Override
    public int getPartition(AvroKey<Integer> key, Object block, int reducers) {
      return partOf(key.datum()) % reducers;
    }
  }

  private static final class Relaying implements Packing<Block> {
    private static final long serialVersionUID = 1;

    @Override
    public Consumer<Block> begin(Task task) {
      return block -> {
        if (Lane.of(block) == Lane.COUNTERS) {
          task.counters().add(Cursor.of(block.getEntries()));
        } else {
          task.send(block);
        }
      };
    }
  }

  private record InPlace(Work work) implements Packing<Pair<Integer, Block>> {
    @Override
    public Consumer<Pair<Integer, Block>> begin(Task task) {
      Work.PartWorker worker = work.begin(task);
      var spool = new Spool(task);
      task.atEnd(
          () -> {
            try (spool) {
              worker.work(0, spool);
            }
          });
      return keyed -> {
        if (Lane.of(keyed.second()) == Lane.WORK) {
          spool.add(keyed.second());
        } else {
          task.send(keyed.second());
        }
      };
    }
  }

  private static final class UnpackFn<T> extends DoFn<Pair<Integer, Block>, T> {
    private static final long serialVersionUID = 1;
    private final Lane lane;
    private final Unpacking<T> unpacking;

    UnpackFn(Lane lane, Unpacking<T> unpacking) {
      this.lane = lane;
      this.unpacking = unpacking;
    }

    @Override
    public void process(Pair<Integer, Block> keyed, Emitter<T> out) {
      if (Lane.of(keyed.second()) == lane) {
        unpacking.unpack(Cursor.of(keyed.second().getEntries()), out);
      }
    }

    /** Makes the planner store blocks between jobs, rather than these records. */
    @Override
    public float scaleFactor() {
      return 2;
    }
  }

  private static final class SideLanesFn extends FilterFn<Pair<Integer, Block>> {
    private static final long serialVersionUID = 1;

    @Override
    public boolean accept(Pair<Integer, Block> keyed) {
      return Lane.of(keyed.second()) != Lane.WORK;
    }
  }
}
