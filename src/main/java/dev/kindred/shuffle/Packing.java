package dev.kindred.shuffle;

import java.io.Serializable;
import java.util.function.Consumer;

/** How typed records are packed into blocks. */
public interface Packing<T> extends Serializable {
  /** Sets up one task's state, and returns what takes its records. */
  Consumer<T> begin(Task task);
}
