package dev.kindred.shuffle;

import java.io.Serializable;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pipeline;
import org.apache.crunch.impl.mem.MemPipeline;
import org.apache.hadoop.conf.Configuration;

/** How finely a run is divided. It changes the speed and the memory, and never the result. */
public final class Sizing implements Serializable {
  /** Sets the number of user shards, which is also the number of a result's part files. */
  public static final String SHARDS = "kindred.shards";

  /** Sets how much heap one task's tables may take, in bytes or with k, m or g. */
  public static final String TASK_HEAP = "kindred.task.heap";

  private static final long serialVersionUID = 1;
  private static final long MIB = 1 << 20;

  /** Input that gives a partition whose tables stay in a core's cache. */
  private static final long BYTES_PER_PARTITION = 2 * MIB;

  private static final int MOST_PARTITIONS = 2048;

  /** Heap that the lists take for each byte of a typical log. */
  private static final double LIST_BYTES_PER_BYTE = 0.15;

  /** The part of a task's heap that is for tables. The rest is for buffers and the collector. */
  private static final double TABLE_SHARE = 0.5;

  /** Tables are addressed with ints. */
  private static final long LARGEST_TASK_HEAP = 1024 * MIB;

  private final boolean inMemory;
  private final int mapThreads;
  private final int reducers;
  private final int partitions;
  private final int shards;

  private Sizing(Pipeline pipeline, long inputBytes) {
    Configuration conf = pipeline.getConfiguration();
    inMemory = pipeline instanceof MemPipeline;
    boolean here = inMemory || isLocal(conf);
    mapThreads = here && !inMemory ? conf.getInt("mapreduce.local.map.tasks.maximum", 1) : 1;
    int asked = conf.getInt("mapreduce.job.reduces", 1);
    if (inMemory || asked > 1) {
      reducers = inMemory ? 1 : asked;
    } else if (here) {
      reducers = localThreads(conf);
    } else {
      long perReducer = conf.getLong("crunch.bytes.per.reduce.task", 1_000_000_000);
      int most = conf.getInt("crunch.max.reducers", 500); // To Crunch, 0 is no limit.
      reducers = (int) Math.min(1 + inputBytes / perReducer, most > 0 ? most : MOST_PARTITIONS);
    }
    partitions = roundUp(Math.min(inputBytes / BYTES_PER_PARTITION, MOST_PARTITIONS));
    long heap = here ? taskHeapBytes(conf) : tableBytes(conf, containerHeap(conf));
    long fitting = (long) Math.ceil(inputBytes * LIST_BYTES_PER_BYTE / heap);
    shards = Math.max(conf.getInt(SHARDS, roundUp(Math.min(fitting, MOST_PARTITIONS))), 1);
  }

  /** Sizes a run over this much plain text. */
  public static Sizing of(Pipeline pipeline, long inputBytes) {
    return new Sizing(pipeline, inputBytes);
  }

  /** Sizes a run over a caller's collection. */
  public static Sizing of(PCollection<?> input) {
    boolean sizeIsKnown = !(input.getPipeline() instanceof MemPipeline);
    return of(input.getPipeline(), sizeIsKnown ? input.getSize() : 16 * BYTES_PER_PARTITION);
  }

  /** Returns how much heap the tables of a task in this JVM may take. */
  public static long taskHeapBytes(Configuration conf) {
    return tableBytes(conf, Runtime.getRuntime().maxMemory() / localThreads(conf));
  }

  /** Says whether jobs run inside this JVM. */
  public static boolean isLocal(Configuration conf) {
    return conf.get("mapreduce.framework.name", "local").equals("local");
  }

  public boolean isInMemory() {
    return inMemory;
  }

  /** Returns how many map tasks the local runner runs at once, or 1 elsewhere. */
  public int mapThreads() {
    return mapThreads;
  }

  public int reducers() {
    return reducers;
  }

  /** Returns the number of parts in the shuffles by user and by IP. */
  public int partitions() {
    return partitions;
  }

  /** Returns the number of user shards. Each further one means further copies of the lists. */
  public int shards() {
    return shards;
  }

  /** Gives every reducer the same number of parts, and at least one. */
  private int roundUp(long parts) {
    return (int) Math.max((parts + reducers - 1) / reducers, 1) * reducers;
  }

  private static int localThreads(Configuration conf) {
    return isLocal(conf) ? conf.getInt("mapreduce.local.reduce.tasks.maximum", 1) : 1;
  }

  private static long containerHeap(Configuration conf) {
    long mib = conf.getLong("mapreduce.reduce.memory.mb", -1);
    return (mib > 0 ? mib : 1024) * MIB * 4 / 5; // Hadoop's own defaults.
  }

  private static long tableBytes(Configuration conf, long heap) {
    return Math.min(conf.getLongBytes(TASK_HEAP, (long) (heap * TABLE_SHARE)), LARGEST_TASK_HEAP);
  }
}
