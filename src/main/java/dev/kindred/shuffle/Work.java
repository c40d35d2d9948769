package dev.kindred.shuffle;

import dev.kindred.bytes.Cursor;
import java.io.Serializable;

/** What a stage does with its {@link Lane#WORK} blocks. */
public interface Work extends Serializable {
  /** Sets up one task's state. */
  PartWorker begin(Task task);

  /** Takes a task's parts, one at a time and each one whole. */
  interface PartWorker {
    /** Takes a block of {@link Lane#NOTICES}. All of them come before the first {@link #work}. */
    default void notice(int part, Cursor entries) {}

    void work(int part, Spool blocks);
  }
}
