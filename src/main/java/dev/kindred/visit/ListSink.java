package dev.kindred.visit;

import dev.kindred.shuffle.Task;
import java.io.Serializable;
import java.util.function.IntConsumer;

/** Where the lists of shared IPs go. */
public interface ListSink extends Serializable {
  /** Sets up one task's state, and returns what takes the number of an IP in {@code lists}. */
  IntConsumer open(Task task, KeyLists lists);
}
