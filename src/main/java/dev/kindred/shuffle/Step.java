package dev.kindred.shuffle;

import dev.kindred.shuffle.task.Codec;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.Task;
import java.io.Serializable;
import java.util.function.Consumer;

/** What happens after a shuffle: each part of the packed {@code T}s becomes packed {@code U}s. */
public interface Step<T, U> extends Serializable {
  /** Returns what a plan and the progress bar call this step. */
  String name();

  /** Returns the codec of the main output. Whatever else a step writes is a side output. */
  Codec<U> output();

  /** Sets up one task's state, and returns what takes its parts, one at a time and each whole. */
  Consumer<Part> start(Task task);
}
