package dev.kindred.run;

import dev.kindred.block.Blocks;
import dev.kindred.io.fs.Place;
import java.io.IOException;
import java.util.List;
import org.apache.crunch.impl.mr.MRJob;
import org.apache.crunch.io.CrunchInputs;
import org.apache.hadoop.fs.Path;

/**
 * Frees what ended jobs have left, before the next one starts on the local runner. Memory that is
 * used again costs a fraction of memory that is touched for the first time.
 */
final class Leftovers {
  private static final long WORTH_A_COLLECTION = 96 << 20;

  private Leftovers() {}

  static void clear(List<MRJob> jobs, Place scratch) throws IOException {
    deleteSpentFiles(jobs, scratch);
    if (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()
        > WORTH_A_COLLECTION) {
      System.gc(); // It is quick now, when next to nothing lives.
    }
  }

  /**
   * Crunch keeps the files between jobs to the end. A run that shuffles nothing but blocks is a
   * chain, so each is read only once.
   */
  private static void deleteSpentFiles(List<MRJob> jobs, Place scratch) throws IOException {
    if (!jobs.stream().allMatch(job -> Blocks.areShuffledBy(job.getJob().getConfiguration()))) {
      return;
    }
    for (MRJob job : jobs) {
      for (Path path : job.getJobState() == MRJob.State.SUCCESS ? inputsOf(job) : List.<Path>of()) {
        if (scratch.holds(scratch.at(path))) {
          scratch.at(path).delete();
        }
      }
    }
  }

  private static List<Path> inputsOf(MRJob job) {
    return CrunchInputs.getFormatNodeMap(job.getJob()).values().stream()
        .flatMap(nodes -> nodes.values().stream())
        .flatMap(List::stream)
        .toList();
  }
}
