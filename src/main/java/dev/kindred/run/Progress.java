package dev.kindred.run;

import dev.kindred.shuffle.ProgressListener;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Shows that a long run is moving. On a terminal it is one line, which leaves nothing behind.
 * Elsewhere, as in a scheduler's log, it is a line every half a minute.
 */
public final class Progress implements ProgressListener, AutoCloseable {
  private static final long FIRST_DRAW_MILLIS = 700;
  private static final long REDRAW_MILLIS = 200;
  private static final long LOG_MILLIS = 30_000;
  private static final String CLEAR_LINE = "\r\033[K";

  private final @Nullable PrintStream out;
  private final boolean terminal;
  private final LongSupplier millis;
  private long due;
  private int steps;
  private boolean drawn;

  /** Shows nothing if {@code out} is null. */
  public Progress(@Nullable PrintStream out, boolean terminal) {
    this(out, terminal, () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
  }

  Progress(@Nullable PrintStream out, boolean terminal, LongSupplier millis) {
    this.millis = millis;
    this.out = out;
    this.terminal = terminal;
    due = millis.getAsLong() + (terminal ? FIRST_DRAW_MILLIS : LOG_MILLIS);
  }

  @Override
  public synchronized void update(String step, int stepsLeft, double done) {
    steps = Math.max(steps, stepsLeft + 1);
    if (out == null || millis.getAsLong() < due) {
      return;
    }
    String line =
        "Stage %d of %d, %d%%: %s".formatted(steps - stepsLeft, steps, (int) (100 * done), step);
    out.print(terminal ? CLEAR_LINE + line : line + "\n");
    drawn = terminal;
    due = millis.getAsLong() + (terminal ? REDRAW_MILLIS : LOG_MILLIS);
  }

  @Override
  public synchronized void close() {
    if (drawn && out != null) {
      out.print(CLEAR_LINE);
      drawn = false;
    }
  }
}
