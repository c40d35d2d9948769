package dev.kindred.shuffle.task;

import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/**
 * The heap that all the tasks in this JVM have for their tables. A task that needs more than its
 * even share takes it from the others, who then wait. So more cores never need more heap.
 */
public final class SharedHeap {
  private static final int MIB_BITS = 20;
  private static final int ALL_MIB = (int) (Sizing.allTablesBytes() >> MIB_BITS) + 1;
  private static final Semaphore FREE_MIB = new Semaphore(ALL_MIB, true);

  private SharedHeap() {}

  /** Waits until this much is free, or all of it, and holds it while the work runs. */
  public static <T> T holding(long bytes, Supplier<T> work) {
    int mib = (int) Math.min(bytes >> MIB_BITS, ALL_MIB);
    FREE_MIB.acquireUninterruptibly(mib);
    try {
      return work.get();
    } finally {
      FREE_MIB.release(mib);
    }
  }
}
