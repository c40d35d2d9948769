package dev.kindred.run;

import dev.kindred.io.fs.Place;
import dev.kindred.shuffle.Blocks;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.crunch.impl.mr.MRJob;
import org.apache.crunch.impl.mr.run.RuntimeParameters;
import org.apache.crunch.io.CrunchInputs;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.task.JobContextImpl;

/**
 * Frees what a local job leaves for the next. Heap and page cache that are used again cost a
 * fraction of those that are touched for the first time.
 */
final class Leftovers {
  private static final String LAST_READER = "kindred.input.last-reader";

  /** With less input, collecting garbage takes longer than it saves. */
  private static final long WORTH_A_COLLECTION = 128 << 20;

  private Leftovers() {}

  /** Prepares one of a run's {@code jobs}, when those that it waits for have ended. */
  static void before(MRJob next, List<MRJob> jobs, long plainBytes) {
    // A run that shuffles nothing but blocks is a chain, so each of its files has one reader.
    if (jobs.stream().allMatch(job -> Blocks.areShuffledBy(job.getJob().getConfiguration()))) {
      next.getJob().getConfiguration().setBoolean(LAST_READER, true);
    }
    boolean last = jobs.stream().noneMatch(job -> job.getDependentJobs().contains(next));
    if (last && plainBytes > WORTH_A_COLLECTION) {
      System.gc(); // Next to nothing lives now, and the last job takes the most.
    }
  }

  /** Deletes the scratch files that a job's mappers have read. Crunch keeps them to the end. */
  static void afterMappers(Configuration job) throws IOException {
    if (!job.getBoolean(LAST_READER, false)) {
      return;
    }
    Place scratch = Place.of(new Path(job.get(RuntimeParameters.TMP_DIR)), job);
    for (Map<Integer, List<Path>> input :
        CrunchInputs.getFormatNodeMap(new JobContextImpl(job, new JobID())).values()) {
      for (Path path : input.values().stream().flatMap(List::stream).toList()) {
        if (scratch.holds(scratch.at(path))) {
          scratch.at(path).delete();
        }
      }
    }
  }
}
