package dev.kindred.run;

import dev.kindred.block.Blocks;
import dev.kindred.io.fs.Place;
import java.io.IOException;
import java.util.List;
import org.apache.crunch.impl.mr.MRJob;
import org.apache.crunch.io.CrunchInputs;
import org.apache.hadoop.fs.Path;

/**
 * Deletes the files between two jobs once no job needs them, where Crunch keeps them to the end. It
 * frees the disk, and the page cache for the next job's files.
 */
final class SpentFiles {
  private SpentFiles() {}

  /**
   * Only a run that shuffles nothing but blocks is sure to be a chain, whose files have one reader.
   */
  static void delete(List<MRJob> jobs, Place scratch) throws IOException {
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
