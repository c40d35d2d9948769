package dev.kindred.shuffle;

import dev.kindred.shuffle.task.Partitioning;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What is done with a step's blocks next.
 *
 * @param by how the main output is to be partitioned
 * @param stored true if they are written to files, so that side outputs must be sorted
 * @param sinks on MemPipeline, what takes the blocks in place of the step's PTable
 * @param stepsLeft the number of steps that follow
 */
record NextUse(
    Partitioning by,
    boolean stored,
    @Nullable Supplier<? extends BlockSink> sinks,
    ProgressListener progress,
    int stepsLeft) {
  static NextUse of(Partitioning by) {
    return new NextUse(by, false, null, (step, stepsLeft, done) -> {}, 0);
  }

  /** Returns the use of the blocks that the step before this one makes. */
  NextUse earlier(Partitioning itsPartitions) {
    return new NextUse(itsPartitions, false, null, progress, stepsLeft + 1);
  }

  NextUse toFiles(@Nullable Supplier<? extends BlockSink> files, ProgressListener listener) {
    return new NextUse(by, true, files, listener, stepsLeft);
  }
}
