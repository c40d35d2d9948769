package dev.kindred.io.clean;

import dev.kindred.bytes.Slice;
import dev.kindred.io.row.Row;
import dev.kindred.model.LeftOut;
import dev.kindred.shuffle.task.Counters.Group;

/** Leaves out the rows of a file that do not meet one {@code --where}. */
final class WhereFilter {
  private final Columns.Filter where;
  private final Cells cells;
  private final ReadingTask task;
  private final Slice wanted;
  private boolean sawValue;

  WhereFilter(Columns.Filter where, Cells cells, ReadingTask task) {
    this.where = where;
    this.cells = cells;
    this.task = task;
    wanted = Slice.of(where.value());
  }

  /** Says whether the row is kept. If it is not, this counts it. */
  boolean keeps(Row row) {
    Slice cell = cells.in(row);
    if (!sawValue && !cell.isEmpty()) {
      sawValue = true;
      task.counters().add(Group.FILLED_COLUMNS, where.name(), 1);
    }
    boolean kept = cell.sameAs(wanted) == where.equal();
    if (!kept) {
      task.tally().leaveOut(LeftOut.FILTERED, cell);
    }
    return kept;
  }
}
