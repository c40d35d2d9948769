package dev.kindred.run.jobs;

import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.PlainLocalFiles;
import dev.kindred.shuffle.task.Sizing;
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
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * The settings that make Hadoop's local runner quick. As shipped, it takes seconds for each job.
 */
final class LocalTuning {
  private static final long MIB = 1 << 20;
  private static final long LARGEST_SORT_BUFFER = 96 * MIB;

  private LocalTuning() {}

  /** Returns this tuning, and above it what the user gave. */
  static Configuration configure(Configuration given, Place scratch, long plainBytes) {
    int threads = Sizing.usableCores();
    long heapPerThread = Runtime.getRuntime().maxMemory() / threads;
    long sortBuffer =
        Math.min(Math.min(heapPerThread / 3, LARGEST_SORT_BUFFER), plainBytes / threads + 16 * MIB);

    Map<String, Object> tuning = new LinkedHashMap<>();
    tuning.put(LocalJobRunner.LOCAL_MAX_MAPS, threads);
    tuning.put(LocalJobRunner.LOCAL_MAX_REDUCES, threads);
    tuning.put(MRJobConfig.IO_SORT_MB, sortBuffer / MIB);
    tuning.put(MRJobConfig.IO_SORT_FACTOR, 64);
    // Each reducer would take most of the heap for the mappers' output, as if it were alone.
    tuning.put(MRJobConfig.REDUCE_MEMORY_TOTAL_BYTES, sortBuffer);
    tuning.put(MRJobConfig.TASK_PROGRESS_REPORT_INTERVAL, 250);
    tuning.put(MRConfig.FRAMEWORK_NAME, MRConfig.LOCAL_FRAMEWORK_NAME);
    tuning.put(CommonConfigurationKeysPublic.IO_FILE_BUFFER_SIZE_KEY, 64 << 10);
    tuning.put("io.serializations", WritableSerialization.class.getName());
    tuning.put("fs.file.impl", UncheckedLocalFiles.class.getName());
    tuning.put("fs.automatic.close", false);
    tuning.put(RuntimeParameters.MAX_POLL_INTERVAL, 5);
    tuning.put(RuntimeParameters.DISABLE_DEEP_COPY, true);
    if (scratch.isLocal()) { // Everything that Hadoop would put in a shared /tmp.
      tuning.put("hadoop.tmp.dir", scratch.local());
      tuning.put(MRConfig.LOCAL_DIR, scratch.local().resolve("shuffle"));
      tuning.put("mapreduce.jobtracker.staging.root.dir", scratch.local().resolve("staging"));
    }

    var conf = new Configuration(given);
    tuning.forEach(
        (key, value) -> {
          if (isDefault(key, conf)) {
            conf.set(key, value.toString());
          }
        });
    return conf;
  }

  private static boolean isDefault(String key, Configuration conf) {
    String[] sources = conf.getPropertySources(key);
    return sources == null || sources[0].endsWith("-default.xml");
  }

  /** Tunes a job that is about to start. */
  static void prepare(MRJob job) {
    skipDistribution(job.getJob().getConfiguration());
    keepFilesApart(job.getJob());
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

  /** {@link PlainLocalFiles} as the class that Hadoop insists on. */
  public static final class UncheckedLocalFiles extends LocalFileSystem {
    public UncheckedLocalFiles() {
      super(new PlainLocalFiles());
      setWriteChecksum(false);
      setVerifyChecksum(false);
    }
  }
}
