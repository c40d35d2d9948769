package dev.kindred.visit;

import dev.kindred.entry.VisitEntry;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.task.Codec;
import dev.kindred.shuffle.task.Task;
import java.util.function.Consumer;

/** A codec of visits that can write them too. */
interface VisitOutput extends Codec<Visit> {
  /** Returns what takes one task's visits. */
  Consumer<VisitEntry> open(Task task);
}
