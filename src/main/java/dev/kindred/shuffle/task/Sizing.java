package dev.kindred.shuffle.task;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collection;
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

  /** Sets the number of threads that a step has on MemPipeline. */
  public static final String THREADS = "kindred.threads";

  /** Names the local folder in which blocks wait that do not fit in the heap. */
  public static final String SPILL_FOLDER = "kindred.spill.dir";

  private static final long serialVersionUID = 1;
  private static final long MIB = 1 << 20;

  /** Input that gives a partition whose tables stay in a core's cache. */
  private static final long BYTES_PER_PARTITION = 2 * MIB;

  private static final int MOST_PARTITIONS = 2048;

  /** With less input than this for each, a further thread is not worth its buffers. */
  private static final long BYTES_PER_THREAD = MIB / 2;

  private static final long HEAP_PER_THREAD = 96 * MIB;

  /** What a caller's record is worth as plain text, and a collection that cannot be counted. */
  private static final long BYTES_PER_RECORD = 48;

  private static final long UNKNOWN_BYTES = 256 * MIB;

  /** Heap that the lists take for each byte of a typical log. */
  private static final double LIST_BYTES_PER_BYTE = 0.15;

  /**
   * Half of the heap is for tables. The libraries, buffers and the collector need at least this.
   */
  private static final long LEAST_RESERVE = 72 * MIB;

  /** Tables are addressed with ints. */
  private static final long LARGEST_TASK_HEAP = 1024 * MIB;

  /** More is slower than the disk, whose cache the next stage and the output can use again. */
  private static final long LARGEST_BLOCK_HEAP = 8 * MIB;

  private final boolean inMemory;
  private final int threads;
  private final int reducers;
  private final int partitions;
  private final int shards;

  private Sizing(Pipeline pipeline, long inputBytes) {
    Configuration conf = pipeline.getConfiguration();
    inMemory = pipeline instanceof MemPipeline;
    threads =
        inMemory
            ? Math.max(
                conf.getInt(
                    THREADS, (int) Math.min(usableCores(), 1 + inputBytes / BYTES_PER_THREAD)),
                1)
            : localTasks(conf, "map");
    reducers = inMemory ? threads : reducers(conf, inputBytes);
    partitions = roundUp(Math.min(inputBytes / BYTES_PER_PARTITION, MOST_PARTITIONS));
    long heap =
        inMemory || isLocal(conf)
            ? taskHeapBytes(conf)
            : taskBytes(conf, tablesIn(containerHeap(conf)));
    long fitting = (long) Math.ceil(inputBytes * LIST_BYTES_PER_BYTE / heap);
    shards = Math.max(conf.getInt(SHARDS, roundUp(Math.min(fitting, MOST_PARTITIONS))), 1);
  }

  /** Sizes a run over this much plain text. */
  public static Sizing of(Pipeline pipeline, long inputBytes) {
    return new Sizing(pipeline, inputBytes);
  }

  /** Sizes a run over a caller's collection. */
  public static Sizing of(PCollection<?> input) {
    return of(input.getPipeline(), bytesOf(input));
  }

  /** Returns roughly the size of a caller's collection, as plain text. */
  public static long bytesOf(PCollection<?> input) {
    if (!(input.getPipeline() instanceof MemPipeline)) {
      return input.getSize();
    }
    return input.materialize() instanceof Collection<?> records
        ? records.size() * BYTES_PER_RECORD
        : UNKNOWN_BYTES;
  }

  /** Returns the number of this machine's cores that the heap has room for. */
  public static int usableCores() {
    Runtime jvm = Runtime.getRuntime();
    return (int)
        Math.max(Math.min(jvm.availableProcessors(), jvm.maxMemory() / HEAP_PER_THREAD), 1);
  }

  /** Says whether jobs run inside this JVM. */
  public static boolean isLocal(Configuration conf) {
    return conf.get("mapreduce.framework.name", "local").equals("local");
  }

  /** Returns how much heap the tables of a MapReduce task in this JVM may take. */
  public static long jobTaskHeapBytes(Configuration conf) {
    return taskBytes(conf, allTablesBytes() / localTasks(conf, "reduce"));
  }

  /** Returns how much heap a task's tables may take if it has the whole {@link SharedHeap}. */
  public static long loneTaskHeapBytes(Configuration conf) {
    return taskBytes(conf, allTablesBytes());
  }

  public boolean isInMemory() {
    return inMemory;
  }

  /** Returns how many splits are read at once on this machine, or 1 on a cluster. */
  public int threads() {
    return threads;
  }

  public int reducers() {
    return reducers;
  }

  /** Returns the number of parts in the shuffles by user and by key. */
  public int partitions() {
    return partitions;
  }

  /** Returns the number of user shards. Each further one means further copies of the lists. */
  public int shards() {
    return shards;
  }

  long taskHeapBytes(Configuration conf) {
    return inMemory ? taskBytes(conf, allTablesBytes() / threads) : jobTaskHeapBytes(conf);
  }

  static long allTablesBytes() {
    return tablesIn(Runtime.getRuntime().maxMemory());
  }

  /** Returns how much heap a task's waiting blocks may take. The rest go to disk. */
  long blockHeapBytes(Configuration conf) {
    return Math.min(taskHeapBytes(conf) / 5, LARGEST_BLOCK_HEAP);
  }

  static Path spillFolder(Configuration conf) {
    String folder = conf.getRaw(SPILL_FOLDER);
    return Path.of(folder != null ? folder : System.getProperty("java.io.tmpdir"));
  }

  /** Gives every reducer the same number of parts, and at least one. */
  private int roundUp(long parts) {
    return (int) Math.max((parts + reducers - 1) / reducers, 1) * reducers;
  }

  private static int reducers(Configuration conf, long inputBytes) {
    int asked = conf.getInt("mapreduce.job.reduces", 1);
    if (asked > 1 || isLocal(conf)) {
      return asked > 1 ? asked : localTasks(conf, "reduce");
    }
    long perReducer = conf.getLong("crunch.bytes.per.reduce.task", 1_000_000_000);
    int most = conf.getInt("crunch.max.reducers", 500); // To Crunch, 0 is no limit.
    return (int) Math.min(1 + inputBytes / perReducer, most > 0 ? most : MOST_PARTITIONS);
  }

  private static int localTasks(Configuration conf, String phase) {
    return isLocal(conf) ? conf.getInt("mapreduce.local." + phase + ".tasks.maximum", 1) : 1;
  }

  private static long containerHeap(Configuration conf) {
    long mib = conf.getLong("mapreduce.reduce.memory.mb", -1);
    return (mib > 0 ? mib : 1024) * MIB * 4 / 5; // Hadoop's own defaults.
  }

  private static long tablesIn(long heap) {
    return Math.max(Math.min(heap / 2, heap - LEAST_RESERVE), heap / 8);
  }

  private static long taskBytes(Configuration conf, long share) {
    return Math.min(conf.getLongBytes(TASK_HEAP, share), LARGEST_TASK_HEAP);
  }
}
