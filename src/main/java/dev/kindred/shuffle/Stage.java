package dev.kindred.shuffle;

import dev.kindred.bytes.Cursor;
import dev.kindred.model.Block;
import java.util.function.Consumer;
import org.apache.crunch.PGroupedTable;
import org.apache.crunch.Pair;
import org.jspecify.annotations.Nullable;

/**
 * A shuffle and the reduce step after it. The step does its {@link Work}, sorts the lanes of stored
 * records, and passes counters on. It puts out each part's stored records together and in order.
 */
public final class Stage {
  private final String name;
  private final PGroupedTable<Integer, Block> shuffled;
  private final Reducing reducing;
  private final Sizing sizing;

  Stage(String name, PGroupedTable<Integer, Block> shuffled, @Nullable Work work, Sizing sizing) {
    this.name = name;
    this.shuffled = shuffled;
    this.sizing = sizing;
    reducing = new Reducing(work);
  }

  /** Adds the step to the pipeline, and returns what it puts out. */
  public Blocks blocks() {
    return Blocks.pack(name, shuffled, reducing, sizing);
  }

  /**
   * Runs the step on a MemPipeline and hands over each block as it is made, where {@link #blocks}
   * would hold them all. A small input can have a huge result.
   */
  public void drain(Consumer<Block> out) {
    shuffled.parallelDo(name, new TaskFn<>(reducing, sizing, out), Blocks.type());
  }

  private static final class Reducing implements Packing<Pair<Integer, Iterable<Block>>> {
    private static final long serialVersionUID = 1;
    private final @Nullable Work work;

    Reducing(@Nullable Work work) {
      this.work = work;
    }

    @Override
    public Consumer<Pair<Integer, Iterable<Block>>> begin(Task task) {
      Work.PartWorker worker = work == null ? null : work.begin(task);
      var spool = new Spool(task);
      return group -> {
        Lane lane = Blocks.laneOf(group.first());
        int part = Blocks.partOf(group.first());
        if (lane == Lane.COUNTERS) {
          var counters = new Counters();
          group.second().forEach(block -> counters.add(Cursor.of(block.getEntries())));
          task.send(counters);
          return;
        }
        if (lane == Lane.NOTICES && worker != null) {
          group.second().forEach(block -> worker.notice(part, Cursor.of(block.getEntries())));
          return;
        }
        try (spool) {
          spool.takeFrom(group.second().iterator());
          if (lane == Lane.WORK && worker != null) {
            worker.work(part, spool);
          } else {
            BlockWriter sorted = task.writer(lane, part);
            KeyRange.runInPasses(new RecordSorter(spool, sorted), task.heapBytes());
            sorted.flush();
          }
        }
      };
    }
  }
}
