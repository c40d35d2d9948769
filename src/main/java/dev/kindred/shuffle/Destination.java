package dev.kindred.shuffle;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where a step's blocks go.
 *
 * @param by how the main output is to be partitioned
 * @param stored true if they are written to files, so that side outputs must be sorted
 * @param sinks on MemPipeline, what takes the blocks in place of the step's PTable
 * @param stepsLeft the number of steps that follow
 */
record Destination(
    PartitionBy by,
    boolean stored,
    @Nullable Supplier<? extends BlockSink> sinks,
    ProgressListener progress,
    int stepsLeft) {
  static Destination of(PartitionBy by) {
    return new Destination(by, false, null, (step, stepsLeft, done) -> {}, 0);
  }

  /** Returns the destination of the step before this one. */
  Destination earlier(PartitionBy itsPartitions) {
    return new Destination(itsPartitions, false, null, progress, stepsLeft + 1);
  }

  Destination toFiles(@Nullable Supplier<? extends BlockSink> files, ProgressListener listener) {
    return new Destination(by, true, files, listener, stepsLeft);
  }
}
