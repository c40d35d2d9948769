package dev.kindred.block;

import java.io.Serializable;

/** What a stage does with its {@link Lane#WORK} blocks. */
public interface Work extends Serializable {
  /** Sets up one task's state. */
  PartWorker begin(Task task);

  /** Takes a task's parts, one at a time and each one whole. */
  interface PartWorker {
    void work(int part, Spool blocks);
  }
}
