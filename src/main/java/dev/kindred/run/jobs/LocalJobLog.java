package dev.kindred.run.jobs;

import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Catches why a job on the local runner failed, which Hadoop only logs. */
final class LocalJobLog extends Handler implements AutoCloseable {
  private final Logger logger = Logger.getLogger("org.apache.hadoop.mapred.LocalJobRunner");
  private volatile @Nullable Throwable failure;

  LocalJobLog() {
    if (!logger.isLoggable(Level.WARNING)) {
      logger.setLevel(Level.WARNING);
    }
    logger.addHandler(this);
  }

  @Nullable Throwable failure() {
    return failure;
  }

  @Override
  public void publish(LogRecord record) {
    if (failure == null && record.getLevel().equals(Level.WARNING)) {
      failure = record.getThrown();
    }
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    logger.removeHandler(this);
  }
}
