package dev.kindred.shuffle;

import dev.kindred.shuffle.task.BlockWriter;
import dev.kindred.shuffle.task.Codec;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.SortRange;
import dev.kindred.shuffle.task.Task;
import java.util.function.Consumer;

/** Sorts each part's framed Avro records by their first field, which is a string or bytes. */
public record SortRecords<T>(Codec<T> output) implements Step<T, T> {
  @Override
  public String name() {
    return "sort " + output.name();
  }

  @Override
  public Consumer<Part> start(Task task) {
    return part -> sort(part, task);
  }

  static void sort(Part part, Task task) {
    BlockWriter out = task.partWriter(part.output(), part.number());
    SortRange.runInPasses(new RecordSorter(part, out), task.heapBytes());
    out.flush();
  }
}
