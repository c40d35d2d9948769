package dev.kindred.run;

import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.Scratch;
import dev.kindred.io.table.PartFormat;
import dev.kindred.io.table.TableTarget;
import dev.kindred.io.table.TableWriter;
import dev.kindred.model.KindredException;
import dev.kindred.shuffle.Counters;
import dev.kindred.shuffle.Failures;
import dev.kindred.shuffle.Sizing;
import dev.kindred.shuffle.Stage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.crunch.Pipeline;
import org.apache.crunch.hadoop.mapreduce.lib.jobcontrol.CrunchControlledJob;
import org.apache.crunch.impl.mem.MemPipeline;
import org.apache.crunch.impl.mr.MRJob;
import org.apache.crunch.impl.mr.MRPipeline;
import org.apache.crunch.impl.mr.MRPipelineExecution;
import org.apache.crunch.impl.mr.run.RuntimeParameters;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One command's pipeline and its scratch folder, which closing it deletes. */
public final class Runner implements Closeable {
  /** Sets the largest input, as plain text, that the standalone command keeps in memory. */
  public static final String IN_MEMORY_BYTES = "kindred.in-memory.bytes";

  /** The input that one thread gets through while three local jobs would start. */
  private static final long WORTH_OF_STARTING_JOBS = 48 << 20;

  private static final int HEAP_PER_BYTE = 8;
  private static final long POLL_MILLIS = 100;
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(30);

  private final Configuration conf;
  private final boolean tuned;
  private final Scratch scratch;
  private volatile @Nullable MRPipelineExecution execution;

  /** {@code standalone} is false under {@code hadoop jar}, where the configuration is not tuned. */
  public Runner(Configuration conf, boolean standalone) throws IOException {
    this.conf = conf;
    tuned = standalone && Sizing.isLocal(conf);
    String tmp = conf.get(RuntimeParameters.TMP_DIR, tuned ? null : "/tmp");
    scratch =
        Scratch.create(
            tmp == null
                ? Place.of(new Path("file", null, localTmp()), conf)
                : Place.parse(tmp, conf));
  }

  public Place scratch() {
    return scratch.folder();
  }

  /** Says whether this much input is quicker on MemPipeline than with jobs to start. */
  public boolean fitsInMemory(long plainBytes) {
    // MemPipeline has one thread, so the more cores there are, the sooner jobs make up for their
    // start.
    int cores = Runtime.getRuntime().availableProcessors();
    long quicker = WORTH_OF_STARTING_JOBS * cores / Math.max(cores - 1, 1);
    long limit = Math.min(quicker, Runtime.getRuntime().maxMemory() / HEAP_PER_BYTE);
    return tuned && plainBytes < conf.getLongBytes(IN_MEMORY_BYTES, limit);
  }

  /** Returns the pipeline for about this much input. */
  public Pipeline pipeline(long plainBytes, boolean inMemory) {
    if (!inMemory) {
      return mapReduce(plainBytes);
    }
    MemPipeline.getInstance().setConfiguration(conf);
    return MemPipeline.getInstance();
  }

  /** Returns a pipeline of MapReduce jobs, for about this much input. */
  public MRPipeline mapReduce(long plainBytes) {
    Configuration jobs =
        tuned ? LocalTuning.configure(conf, scratch(), plainBytes) : new Configuration(conf);
    jobs.set(RuntimeParameters.TMP_DIR, scratch().path().toString());
    jobs.set(Failures.FOLDER, failures().path().toString());
    jobs.setBoolean(RuntimeParameters.FILE_TARGET_USE_DISTCP, false);
    // Crunch would take up to ten seconds to notice that a job has ended.
    jobs.setIfUnset(RuntimeParameters.MAX_POLL_INTERVAL, "250");
    var pipeline = new MRPipeline(Runner.class, "kindred", jobs);
    return tuned
        ? pipeline
            .addPrepareHook(LocalTuning::prepare)
            .addPrepareHook(next -> clearLeftovers(next, plainBytes))
        : pipeline;
  }

  /** Adds the writing of a last stage's part files to its MapReduce pipeline. */
  public static void addTarget(Stage last, Place folder, PartFormat format) {
    last.blocks().table().values().write(new TableTarget(folder, format));
  }

  /**
   * Runs a pipeline up to its last stage, writes that one's part files, and returns all counters.
   */
  public Counters write(
      Pipeline pipeline, Stage last, Place folder, PartFormat format, Progress progress)
      throws IOException {
    if (pipeline instanceof MRPipeline) {
      addTarget(last, folder, format);
      run(pipeline, progress);
    } else {
      try (var writer = new TableWriter(folder, format)) {
        last.drain(
            block -> {
              try {
                writer.write(block);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
      }
    }
    return TableWriter.takeCounters(folder);
  }

  /**
   * Runs all that a pipeline has planned. Unlike Crunch's own {@code run}, it throws on failure.
   */
  public void run(Pipeline pipeline, Progress progress) throws IOException {
    if (!(pipeline instanceof MRPipeline jobs)) {
      return;
    }
    try (var log = new LocalJobLog();
        progress) {
      MRPipelineExecution running = jobs.runAsync();
      execution = running;
      while (!running.isDone()) {
        running.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
        progress.update(running.getJobs());
      }
      if (!running.get().succeeded()) {
        throw failure(running.getJobs(), log);
      }
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the run was stopped");
    } finally {
      execution = null;
      Reference.reachabilityFence(jobs); // Its finalizer deletes the jobs' files.
    }
  }

  /** Kills the running jobs, and waits until they write no more. */
  public void stop() {
    MRPipelineExecution running = execution;
    if (running == null) {
      return;
    }
    try {
      running.kill();
      running.waitFor(TIME_TO_STOP.toMillis(), TimeUnit.MILLISECONDS);
      LocalTasks.awaitEnd(TIME_TO_STOP);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() throws IOException {
    scratch.close();
  }

  private void clearLeftovers(MRJob next, long plainBytes) {
    MRPipelineExecution running = execution;
    if (running != null) { // The first job may start sooner, and nothing is left for that.
      Leftovers.before(next, running.getJobs(), plainBytes);
    }
  }

  private IOException failure(List<MRJob> jobs, LocalJobLog log) throws IOException {
    if (log.failure() != null) {
      return new IOException(log.failure());
    }
    List<String> messages = failures().exists() ? failures().files() : List.of();
    if (!messages.isEmpty()) {
      throw new KindredException(Slice.of(failures().child(messages.get(0)).readAll()).toString());
    }
    for (MRJob job : jobs) {
      if (job.getJobState() == MRJob.State.FAILED && job instanceof CrunchControlledJob failed) {
        String said = failed.getMessage().lines().findFirst().orElse("");
        throw new KindredException(
            job.getJob().getJobID() == null
                ? "A job could not start: " + said
                : "The job %s failed. Its tasks' logs say why.".formatted(job.getJob().getJobID()));
      }
    }
    return new InterruptedIOException("the run was stopped");
  }

  private Place failures() {
    return scratch().child("failures");
  }

  private static String localTmp() {
    return java.nio.file.Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath().toString();
  }
}
