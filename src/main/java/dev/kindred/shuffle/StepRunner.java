package dev.kindred.shuffle;

import dev.kindred.model.Block;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.Task;
import java.util.function.Consumer;
import org.apache.crunch.Pair;
import org.jspecify.annotations.Nullable;

/** Gives a {@link Step} the parts of its input, and passes the side outputs of earlier steps on. */
final class StepRunner {
  private StepRunner() {}

  /**
   * Runs a step on the groups of a shuffle.
   *
   * @param input the name of the output that the step takes
   * @param stored true if the side outputs go to files next, and so are sorted here
   */
  record ReduceSide(String input, Step<?, ?> step, boolean stored, Counters.@Nullable Check check)
      implements Packer<Pair<String, Iterable<Block>>> {
    @Override
    public Consumer<Pair<String, Iterable<Block>>> start(Task task) {
      Consumer<Part> worker = step.start(task);
      return group -> {
        try (var part = new Part(task)) {
          group.second().forEach(part::add);
          if (part.output().equals(input)) {
            worker.accept(part);
          } else if (part.output().equals(Counters.OUTPUT)) {
            addUp(part, task);
          } else if (stored) {
            SortRecords.sort(part, task);
          } else {
            part.passOn();
          }
        }
      };
    }

    private void addUp(Part counters, Task task) {
      var sums = new Counters();
      counters.forEach(sums::add);
      if (check != null) {
        check.accept(sums);
      }
      sums.writeTo(task);
    }
  }

  /** Runs a step with no shuffle. All that a map task has read is one part. */
  record MapSide(String input, Step<?, ?> step) implements Packer<Pair<String, Block>> {
    @Override
    public Consumer<Pair<String, Block>> start(Task task) {
      Consumer<Part> worker = step.start(task);
      var part = new Part(task);
      task.atEnd(
          () -> {
            try (part) {
              worker.accept(part);
            }
          });
      return keyed -> {
        Block block = keyed.second();
        if (block.getOutput().equals(input)) {
          part.add(block);
        } else {
          task.send(block.getOutput(), block.getPart(), block.getEntries());
        }
      };
    }
  }
}
