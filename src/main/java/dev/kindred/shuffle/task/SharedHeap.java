package dev.kindred.shuffle.task;

import java.util.concurrent.Semaphore;

/**
 * The heap that all the tasks in this JVM have for their tables. A task that needs more than its
 * even share takes it from the others, who then wait. So more cores never need more heap.
 */
public final class SharedHeap implements AutoCloseable {
  private static final int MIB_BITS = 20;
  private static final int ALL_MIB = (int) (Sizing.allTablesBytes() >> MIB_BITS) + 1;
  private static final Semaphore FREE_MIB = new Semaphore(ALL_MIB, true);

  private int heldMib;

  private SharedHeap(int mib) {
    FREE_MIB.acquireUninterruptibly(mib);
    heldMib = mib;
  }

  /** Waits until this much is free, or all of it, and holds it until it is closed. */
  public static SharedHeap reserve(long bytes) {
    return new SharedHeap((int) Math.min(bytes >> MIB_BITS, ALL_MIB));
  }

  /** Gives back whatever is held beyond this much. */
  public void keepOnly(long bytes) {
    int kept = (int) Math.min(bytes >> MIB_BITS, heldMib);
    FREE_MIB.release(heldMib - kept);
    heldMib = kept;
  }

  @Override
  public void close() {
    keepOnly(0);
  }
}
