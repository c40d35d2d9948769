package dev.kindred.io.clean;

import dev.kindred.bytes.Slice;
import dev.kindred.entry.VisitEntry;
import dev.kindred.io.row.Row;
import dev.kindred.io.time.Times;
import dev.kindred.model.Count;
import dev.kindred.model.LeftOut;
import dev.kindred.shuffle.task.Counters.Group;
import java.io.IOException;

/** Reads the time of each row of a file, and leaves out the rows outside the period. */
final class TimeFilter {
  private static final int LONGEST_QUOTED_TIME = 40;

  private final LogFile file;
  private final Cells cells;
  private final ReadingTask task;
  private final MalformedRows malformed;
  private final Times parser;
  private final RowRules.Time rules;
  private long lastLogin = Long.MIN_VALUE;

  TimeFilter(LogFile file, Cells cells, ReadingTask task, MalformedRows malformed) {
    this.file = file;
    this.cells = cells;
    this.task = task;
    this.malformed = malformed;
    rules = task.rules().time();
    parser = new Times(rules.format(), file.modified());
  }

  /** Gives the login its time, and says whether the row is kept. If it is not, this counts it. */
  boolean keeps(Row row, VisitEntry login) throws IOException {
    Slice cell = cells.in(row);
    long time = cell.isEmpty() ? Times.UNREADABLE : parser.parse(cell);
    if (time == Times.UNREADABLE) {
      login.setPeriod(null, null);
      return keepsWithNoTime(cell);
    }
    if (time < rules.since() || time >= rules.until()) {
      task.tally().leaveOut(LeftOut.OUTSIDE_PERIOD, cell);
      return false;
    }
    login.first = time;
    login.last = time;
    lastLogin = Math.max(lastLogin, time);
    return true;
  }

  /** Tells the counters when the file ends, once it is read. */
  void report() {
    if (lastLogin != Long.MIN_VALUE) {
      task.counters().add(Group.LAST_LOGINS, lastLogin + " " + file.path(), 1);
    }
  }

  private boolean keepsWithNoTime(Slice cell) throws IOException {
    if (cell.isEmpty() ? !rules.required() : !rules.mustParse()) {
      task.tally().add(Count.TIMES_UNREAD, cell.isEmpty() ? 0 : 1);
      return true;
    }
    String text = cell.toString();
    malformed.add(
        text.isEmpty()
            ? "it has no time, which --since, --until, --expire and --max-gap need"
            : "'%s' is not a time. Say how times are written with --time-format"
                .formatted(text.substring(0, Math.min(text.length(), LONGEST_QUOTED_TIME))),
        1);
    return false;
  }
}
