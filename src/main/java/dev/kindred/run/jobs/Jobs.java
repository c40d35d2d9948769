package dev.kindred.run.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.io.fs.Place;
import dev.kindred.model.KindredException;
import dev.kindred.shuffle.ProgressListener;
import dev.kindred.shuffle.task.Failures;
import dev.kindred.shuffle.task.Sizing;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.apache.crunch.PipelineResult;
import org.apache.crunch.hadoop.mapreduce.lib.jobcontrol.CrunchControlledJob;
import org.apache.crunch.impl.mr.MRJob;
import org.apache.crunch.impl.mr.MRPipeline;
import org.apache.crunch.impl.mr.MRPipelineExecution;
import org.apache.crunch.impl.mr.run.RuntimeParameters;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A pipeline of MapReduce jobs, on a cluster or on Hadoop's local runner. */
public final class Jobs {
  private static final long POLL_MILLIS = 100;
  private static final Duration TIME_TO_STOP = Duration.ofSeconds(30);

  private final MRPipeline pipeline;
  private final Place failures;
  private volatile @Nullable MRPipelineExecution execution;

  /** Sets a pipeline up for about this much input. */
  public Jobs(Configuration given, Place scratch, long plainBytes) {
    boolean local = Sizing.isLocal(given);
    Configuration conf =
        local ? LocalTuning.configure(given, scratch, plainBytes) : new Configuration(given);
    failures = scratch.child("failures");
    conf.set(RuntimeParameters.TMP_DIR, scratch.path().toString());
    conf.set(Failures.FOLDER, failures.path().toString());
    conf.setBoolean(RuntimeParameters.FILE_TARGET_USE_DISTCP, false);
    // Crunch would take up to ten seconds to notice that a job has ended.
    conf.setIfUnset(RuntimeParameters.MAX_POLL_INTERVAL, "250");
    pipeline = new MRPipeline(Jobs.class, "kindred", conf);
    if (local && scratch.isLocal()) {
      pipeline.addPrepareHook(LocalTuning::prepare);
    }
  }

  public MRPipeline pipeline() {
    return pipeline;
  }

  /** Runs all that the pipeline has planned, and throws if a job fails. */
  public PipelineResult run(ProgressListener progress) throws IOException {
    try (var log = new LocalJobLog()) {
      MRPipelineExecution running = pipeline.runAsync();
      execution = running;
      while (!running.isDone()) {
        running.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
        report(running.getJobs(), progress);
      }
      if (!running.get().succeeded()) {
        throw failure(running.getJobs(), log);
      }
      return running.get();
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the run was stopped");
    } finally {
      stop(); // If only the polling failed, they would write on into a folder that is deleted.
      execution = null;
    }
  }

  /** Kills the running jobs, and waits until they write no more. */
  public void stop() {
    MRPipelineExecution running = execution;
    if (running == null || running.isDone()) {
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

  private static void report(List<MRJob> jobs, ProgressListener progress) throws IOException {
    int ended = (int) jobs.stream().filter(job -> job.getJobState() == MRJob.State.SUCCESS).count();
    for (MRJob job : jobs) {
      if (job.getJobState() == MRJob.State.RUNNING) {
        double done = (job.getJob().mapProgress() + job.getJob().reduceProgress()) / 2;
        progress.update(String.valueOf(job.getJob().getJobID()), jobs.size() - ended - 1, done);
      }
    }
  }

  private IOException failure(List<MRJob> jobs, LocalJobLog log) throws IOException {
    if (log.failure() != null) {
      return new IOException(log.failure());
    }
    List<String> messages = failures.exists() ? failures.files() : List.of();
    if (!messages.isEmpty()) {
      throw new KindredException(new String(failures.child(messages.get(0)).readAll(), UTF_8));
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
}
