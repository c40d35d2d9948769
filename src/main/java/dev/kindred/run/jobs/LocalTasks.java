package dev.kindred.run.jobs;

import java.time.Duration;
import java.util.Arrays;

/**
 * The threads of Hadoop's local runner. They work on for a while after their job is killed, and
 * make their folders again if those have gone. Hadoop offers no handle on them but their stacks.
 */
final class LocalTasks {
  private static final long POLL_MILLIS = 10;

  private LocalTasks() {}

  static void awaitEnd(Duration patience) throws InterruptedException {
    long deadline = System.nanoTime() + patience.toNanos();
    while (anyAtWork() && System.nanoTime() - deadline < 0) {
      Thread.sleep(POLL_MILLIS);
    }
  }

  private static boolean anyAtWork() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Arrays::stream)
        .anyMatch(
            frame ->
                frame.getClassName().startsWith("org.apache.hadoop.mapred.LocalJobRunner")
                    || frame.getMethodName().equals("sortAndSpill")); // It has a thread of its own.
  }
}
