package dev.kindred.io.log;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Slice;
import dev.kindred.io.row.Row;
import dev.kindred.model.LeftOut;
import dev.kindred.shuffle.Counters;
import dev.kindred.shuffle.Counters.Group;
import dev.kindred.visit.RowCounter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies one {@link ValueRule} to a file's rows. It judges each common value only once. */
final class RuleJudge {
  private static final int REMEMBERED_VALUES = 1000;
  private static final int LONGEST_LISTED = 100;

  private final ValueRule rule;
  private final Cells cells;
  private final boolean keepFailed;

  // Value n has verdicts[n] and came rows[n] times.
  private final ByteTable values = new ByteTable();
  private final List<@Nullable LeftOut> verdicts = new ArrayList<>();
  private final long[] rows = new long[REMEMBERED_VALUES];

  RuleJudge(ValueRule rule, Cells cells, boolean keepFailed) {
    this.rule = rule;
    this.cells = cells;
    this.keepFailed = keepFailed;
  }

  /** Says whether the row is kept. If it is not, this counts it. */
  boolean keeps(Row row, RowCounter tally) {
    Slice value = cells.in(row);
    boolean room = values.size() < REMEMBERED_VALUES && value.length() <= LONGEST_LISTED;
    int number = room ? values.add(value) : values.find(value);
    if (number == verdicts.size()) {
      verdicts.add(judge(value));
    }
    LeftOut verdict = number == ByteTable.ABSENT ? judge(value) : verdicts.get(number);
    if (number != ByteTable.ABSENT) {
      rows[number]++;
    }
    if (verdict != null) {
      tally.leaveOut(verdict, value);
    }
    return verdict == null;
  }

  /** Lists an outcome column's values for the summary, and says whether a filter's had any. */
  void report(Counters counters) {
    for (int number = 0; number < values.size(); number++) {
      Slice value = values.get(number, new Slice());
      if (value.isEmpty()) {
        continue;
      }
      if (rule instanceof ValueRule.Filter filter) {
        counters.add(Group.FILTERED_VALUES, filter.where().column(), rows[number]);
      } else {
        Group group = verdicts.get(number) == null ? Group.OUTCOMES_KEPT : Group.OUTCOMES_LEFT_OUT;
        counters.add(group, rule.columns().get(0) + "=" + value, rows[number]);
      }
    }
  }

  private @Nullable LeftOut judge(Slice value) {
    LeftOut verdict = rule.judge(value.toString());
    return keepFailed && verdict == LeftOut.FAILED_LOGIN ? null : verdict;
  }
}
