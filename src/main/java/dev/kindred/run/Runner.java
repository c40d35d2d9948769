package dev.kindred.run;

import static java.util.Objects.requireNonNull;

import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.Scratch;
import dev.kindred.io.part.PartFormat;
import dev.kindred.io.table.TableTarget;
import dev.kindred.io.table.TableWriter;
import dev.kindred.run.jobs.Jobs;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Sizing;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.apache.crunch.Pipeline;
import org.apache.crunch.PipelineResult;
import org.apache.crunch.impl.mem.MemPipeline;
import org.apache.crunch.impl.mr.MRPipeline;
import org.apache.crunch.impl.mr.run.RuntimeParameters;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One command's pipeline and its scratch folder, which closing it deletes. */
public final class Runner implements Closeable {
  /**
   * Sets the largest input, as plain text, that runs on MemPipeline. There is no limit unless set.
   */
  public static final String IN_MEMORY_BYTES = "kindred.in-memory.bytes";

  private static final Pattern SPECIAL_TO_HADOOP = Pattern.compile("[,:;|%#$*?\\[\\]{}\\\\]");

  private final Configuration conf;
  private final Scratch scratch;
  private @Nullable Scratch alias;
  private volatile @Nullable Jobs jobs;

  public Runner(Configuration conf) throws IOException {
    this.conf = conf;
    String tmp = conf.get(RuntimeParameters.TMP_DIR, Sizing.isLocal(conf) ? null : "/tmp");
    scratch =
        Scratch.create(
            tmp == null
                ? Place.of(new Path("file", null, localTmp()), conf)
                : Place.parse(tmp, conf));
  }

  public Place scratch() {
    return scratch.folder();
  }

  /** Says whether packed blocks of this much input run on MemPipeline, as they do off a cluster. */
  public boolean prefersMemPipeline(long plainBytes) {
    return Sizing.isLocal(conf) && plainBytes < conf.getLongBytes(IN_MEMORY_BYTES, Long.MAX_VALUE);
  }

  /** Returns the pipeline for about this much input. */
  public Pipeline pipeline(long plainBytes, boolean inMemory) throws IOException {
    if (!inMemory) {
      return mapReduce(plainBytes);
    }
    if (scratch().isLocal()) {
      conf.set(Sizing.SPILL_FOLDER, scratch().local().toString());
    }
    MemPipeline.clearCounters();
    MemPipeline.getInstance().setConfiguration(conf);
    return MemPipeline.getInstance();
  }

  /** Returns a pipeline of MapReduce jobs, for about this much input. */
  public MRPipeline mapReduce(long plainBytes) throws IOException {
    var started = new Jobs(conf, plainlyNamedScratch(), plainBytes);
    jobs = started;
    return started.pipeline();
  }

  /** Adds the writing of part files to a MapReduce pipeline. */
  public static void addTarget(Packed<?> records, Place folder, PartFormat format) {
    records.toStore().write(new TableTarget(folder, format));
  }

  /** Runs the steps that make these records, writes their part files, and returns all counters. */
  public Counters write(Packed<?> records, Place folder, PartFormat format, Progress progress)
      throws IOException {
    if (records.sizing().isInMemory()) {
      try (progress) {
        records.store(() -> new TableWriter(folder, format), progress);
      }
    } else {
      addTarget(records, folder, format);
      runJobs(progress);
    }
    return TableWriter.takeCounters(folder);
  }

  /**
   * Runs all that a pipeline has planned. Unlike Crunch's own {@code run}, it throws on failure.
   */
  public PipelineResult run(Pipeline pipeline, Progress progress) throws IOException {
    return pipeline instanceof MemPipeline ? pipeline.run() : runJobs(progress);
  }

  /** Kills the running jobs, and waits until they write no more. */
  public void stop() {
    Jobs running = jobs;
    if (running != null) {
      running.stop();
    }
  }

  @Override
  public void close() throws IOException {
    try (scratch) {
      if (alias != null) {
        alias.close();
      }
    }
  }

  /**
   * Hadoop splits its lists of paths at commas, and takes other signs for schemes and globs. So it
   * reaches a local folder with such a name through a link, in a private folder under /tmp.
   */
  private Place plainlyNamedScratch() throws IOException {
    if (!scratch().isLocal() || !SPECIAL_TO_HADOOP.matcher(scratch().local().toString()).find()) {
      return scratch();
    }
    alias = Scratch.create(Place.of(new Path("file", null, "/tmp"), conf));
    Place link = alias.folder().child("link");
    Files.createSymbolicLink(link.local(), scratch().local());
    return link;
  }

  private PipelineResult runJobs(Progress progress) throws IOException {
    try (progress) {
      return requireNonNull(jobs).run(progress);
    }
  }

  private static String localTmp() {
    return java.nio.file.Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath().toString();
  }
}
