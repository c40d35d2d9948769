package dev.kindred.run;

import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.apache.crunch.impl.mr.MRJob;
import org.jspecify.annotations.Nullable;

/** A progress bar for a pipeline's jobs. It shows only on a terminal, and leaves nothing behind. */
public final class Progress implements AutoCloseable {
  private static final int STEPS = 100;
  private static final int WIDTH = 72;
  private static final int REDRAW_MILLIS = 200;

  private final @Nullable PrintStream terminal;
  private @Nullable ProgressBar bar;

  /** Shows nothing if {@code terminal} is null. */
  public Progress(@Nullable PrintStream terminal) {
    this.terminal = terminal;
  }

  void update(List<MRJob> jobs) throws IOException {
    if (terminal == null) {
      return;
    }
    if (bar == null) {
      bar =
          new ProgressBarBuilder()
              .setTaskName("Running")
              .setInitialMax(STEPS)
              .setStyle(ProgressBarStyle.ASCII)
              .setUpdateIntervalMillis(REDRAW_MILLIS)
              .hideEta()
              .setConsumer(new ConsoleProgressBarConsumer(terminal, WIDTH))
              .build();
    }
    double done = 0;
    for (MRJob job : jobs) {
      done += job.getJobState() == MRJob.State.SUCCESS ? 1 : 0;
      if (job.getJobState() == MRJob.State.RUNNING) {
        done += (job.getJob().mapProgress() + job.getJob().reduceProgress()) / 2;
      }
    }
    bar.stepTo(Math.max(bar.getCurrent(), (long) (STEPS * done / jobs.size())));
    bar.setExtraMessage(
        "stage %d of %d".formatted(Math.min((int) done + 1, jobs.size()), jobs.size()));
  }

  @Override
  public void close() {
    if (bar != null && terminal != null) {
      bar.close();
      terminal.print("\033[A\r\033[K"); // The bar ends its line; go back up and erase it.
      bar = null;
    }
  }
}
