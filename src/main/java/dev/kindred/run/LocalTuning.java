package dev.kindred.run;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.PlainLocalFiles;
import dev.kindred.io.log.Logs;
import dev.kindred.shuffle.Blocks;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.crunch.impl.mr.MRJob;
import org.apache.crunch.impl.mr.run.RuntimeParameters;
import org.apache.crunch.io.CrunchInputs;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.io.serializer.WritableSerialization;
import org.apache.hadoop.mapred.LocalJobRunner;
import org.apache.hadoop.mapreduce.CryptoUtils;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.apache.hadoop.metrics2.MetricsSystem;
import org.apache.hadoop.metrics2.impl.MetricsSystemImpl;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/**
 * The settings that make Hadoop's local runner quick. As shipped, it takes seconds for each job.
 */
public final class LocalTuning {
  private static final long MIB = 1 << 20;
  private static final long HEAP_PER_THREAD = 192 * MIB;
  private static final long LARGEST_SORT_BUFFER = 96 * MIB;

  /** Larger than most blocks, since each read that empties it costs two further system calls. */
  private static final long READ_BUFFER = 64 << 10;

  /** Tasks are few and large, since each begins with buffers to fill and a row's start to find. */
  private static final long LARGEST_SPLIT = 512 * MIB;

  /** Of an earlier job's file, a split this much of the sort buffer spills once, with its slop. */
  private static final double SPLIT_OVER_SORT_BUFFER = 0.85;

  // A run of blocks is as small as it can be while a reducer still merges all runs at once.
  private static final long SMALLEST_RUN = 8 * MIB;
  private static final long MOST_MERGED = 400;

  /** Merges can open this many files under the usual lowest limit, of 1,024. */
  private static final long SURELY_OPEN_FILES = 750;

  private LocalTuning() {}

  /** Returns this tuning, and above it what the user gave. */
  static Configuration configure(Configuration given, Place scratch, long plainBytes) {
    DefaultMetricsSystem.setInstance(new UnpublishedMetrics());
    long heap = Runtime.getRuntime().maxMemory();
    int cores = Runtime.getRuntime().availableProcessors();
    long threads = Math.max(Math.min(cores, heap / HEAP_PER_THREAD), 1);
    long sortBuffer =
        Math.min(
            Math.min(heap / threads / 3, LARGEST_SORT_BUFFER), plainBytes / threads + 16 * MIB);
    long merged = mergedAtOnce(plainBytes, threads);
    long smallestRun = Math.min(SMALLEST_RUN, plainBytes / threads + MIB);
    long run = Math.min(Math.max(plainBytes / merged, smallestRun), sortBuffer);

    Map<String, Object> tuning = new LinkedHashMap<>();
    tuning.put(LocalJobRunner.LOCAL_MAX_MAPS, threads);
    tuning.put(LocalJobRunner.LOCAL_MAX_REDUCES, threads);
    tuning.put(MRJobConfig.IO_SORT_MB, sortBuffer / MIB);
    tuning.put(MRJobConfig.MAP_SORT_SPILL_PERCENT, 0.99);
    tuning.put(MRJobConfig.IO_SORT_FACTOR, merged);
    tuning.put(BlockCollector.RUN_BYTES, run);
    tuning.put(Logs.SPLIT_BYTES, LARGEST_SPLIT);
    tuning.put(FileInputFormat.SPLIT_MAXSIZE, (long) (sortBuffer * SPLIT_OVER_SORT_BUFFER));
    tuning.put(MRConfig.SHUFFLE_CONSUMER_PLUGIN, DirectShuffle.class.getName());
    tuning.put(MRConfig.MAPRED_IFILE_READAHEAD, false);
    tuning.put(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 250);
    tuning.put(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    tuning.put(CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_KEY, READ_BUFFER);
    tuning.put("io.serializations", WritableSerialization.class.getName());
    tuning.put("fs.file.impl", UncheckedLocalFiles.class.getName());
    tuning.put("fs.automatic.close", false);
    tuning.put(RuntimeParameters.MAX_POLL_INTERVAL, 5);
    tuning.put(RuntimeParameters.DISABLE_DEEP_COPY, true);
    // Everything that Hadoop would put in a shared /tmp.
    tuning.put("hadoop.tmp.dir", scratch.local());
    tuning.put(MRConfig.LOCAL_DIR, scratch.local().resolve("shuffle"));
    tuning.put("mapreduce.jobtracker.staging.root.dir", scratch.local().resolve("staging"));

    // Each job writes its configuration out and parses it twice, and Hadoop then adds its defaults.
    var conf = new Configuration(false);
    tuning.forEach((key, value) -> conf.set(key, value.toString()));
    given.forEach(setting -> conf.set(setting.getKey(), setting.getValue()));
    return conf;
  }

  /**
   * Every thread's reducer keeps this many files open, and the process has one limit for them all.
   */
  private static long mergedAtOnce(long plainBytes, long threads) {
    boolean few = plainBytes / SMALLEST_RUN * threads < SURELY_OPEN_FILES; // Asking takes a while.
    if (!few
        && ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix) {
      return Math.max(Math.min(unix.getMaxFileDescriptorCount() * 3 / 4 / threads, MOST_MERGED), 2);
    }
    return MOST_MERGED;
  }

  /** Tunes a job that is about to start. */
  static void prepare(MRJob job) {
    skipDistribution(job.getJob().getConfiguration());
    keepFilesApart(job.getJob());
    collectBlocks(job.getJob().getConfiguration());
    // No shuffle crosses a network here, and making a key would load every security provider.
    TokenCache.setShuffleSecretKey(new byte[1], job.getJob().getCredentials());
  }

  /**
   * Lets tasks read the job's jar and files where they lie. Hadoop would copy them for each job,
   * and link to the copies from the user's working folder.
   */
  private static void skipDistribution(Configuration conf) {
    conf.unset(MRJobConfig.JAR);
    String[] uris = conf.getTrimmedStrings(MRJobConfig.CACHE_FILES);
    conf.setStrings(
        MRJobConfig.CACHE_LOCALFILES,
        Stream.of(uris).map(uri -> URI.create(uri).getPath()).toArray(String[]::new));
    conf.unset(MRJobConfig.CACHE_FILES);
  }

  /** Gives each file of an earlier job a mapper, where Crunch would give one mapper several. */
  private static void keepFilesApart(Job job) {
    var inputs = CrunchInputs.getFormatNodeMap(job);
    job.getConfiguration().unset(CrunchInputs.CRUNCH_INPUTS);
    inputs.forEach(
        (format, nodes) -> {
          format.set(RuntimeParameters.DISABLE_COMBINE_FILE, "true");
          nodes.forEach((node, paths) -> CrunchInputs.addInputPaths(job, paths, format, node));
        });
  }

  /**
   * Gives a shuffle of blocks the {@link BlockCollector}, unless the user asks for what that lacks.
   */
  private static void collectBlocks(Configuration conf) {
    if (Blocks.areShuffledBy(conf)
        && DirectShuffle.class.getName().equals(conf.get(MRConfig.SHUFFLE_CONSUMER_PLUGIN))
        && !conf.getBoolean(MRJobConfig.MAP_OUTPUT_COMPRESS, false)
        && !CryptoUtils.isEncryptedSpillEnabled(conf)) {
      conf.set(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR, BlockCollector.class.getName());
    }
  }

  /** Nobody reads a local run's metrics, and publishing them takes as long as a small job. */
  private static final class UnpublishedMetrics extends MetricsSystemImpl {
    @Override
    public synchronized MetricsSystem init(String prefix) {
      return this;
    }
  }

  /** {@link PlainLocalFiles} as the class that Hadoop insists on. */
  public static final class UncheckedLocalFiles extends LocalFileSystem {
    public UncheckedLocalFiles() {
      super(new PlainLocalFiles());
      setWriteChecksum(false);
      setVerifyChecksum(false);
    }
  }
}
