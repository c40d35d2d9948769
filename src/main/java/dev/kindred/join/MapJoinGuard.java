package dev.kindred.join;

import dev.kindred.model.KindredException;
import dev.kindred.model.ListMember;
import dev.kindred.shuffle.task.Failures;
import dev.kindred.shuffle.task.Sizing;
import org.apache.crunch.MapFn;
import org.apache.crunch.PCollection;

/** Stops a map-side join whose table cannot fit, before any link is made. */
final class MapJoinGuard extends MapFn<ListMember, ListMember> {
  private static final long serialVersionUID = 1;

  /** A record, its boxed fields and strings, and its entry in the join's map. */
  private static final int HEAP_PER_VISIT = 420;

  private final int tasks;
  private transient long heapLeft;

  private MapJoinGuard(int tasks) {
    this.tasks = tasks;
  }

  static PCollection<ListMember> check(PCollection<ListMember> visits) {
    var guard = new MapJoinGuard(Sizing.of(visits).isInMemory() ? 1 : Sizing.of(visits).reducers());
    return visits.parallelDo("check that visits fit in memory", guard, visits.getPType());
  }

  @Override
  public void initialize() {
    heapLeft = Sizing.jobTaskHeapBytes(getConfiguration()) / tasks; // Each task sees its share.
  }

  @Override
  public ListMember map(ListMember visit) {
    heapLeft -= HEAP_PER_VISIT + visit.getUserId().length();
    if (heapLeft < 0) {
      throw Failures.record(
          getConfiguration(),
          new KindredException(
              "The shared visits do not fit in a mapper's memory, as --join map needs."
                  + " Use --join shard-local or --join sharded."));
    }
    return visit;
  }
}
