package dev.kindred.shuffle;

import dev.kindred.shuffle.task.Task;
import java.io.Serializable;
import java.util.function.Consumer;

/** What happens before the first shuffle: records, or splits of files, are packed into blocks. */
public interface Packer<I> extends Serializable {
  /** Sets up one task's state, and returns what takes its inputs. */
  Consumer<I> start(Task task);
}
