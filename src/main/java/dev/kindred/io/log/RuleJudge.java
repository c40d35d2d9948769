package dev.kindred.io.log;

import dev.kindred.block.Facts;
import dev.kindred.block.Facts.Topic;
import dev.kindred.io.format.Row;
import dev.kindred.kernel.ByteTable;
import dev.kindred.kernel.Slice;
import dev.kindred.model.LeftOut;
import dev.kindred.visit.RowTally;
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
  boolean keeps(Row row, RowTally tally) {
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
  void report(Facts facts) {
    for (int number = 0; number < values.size(); number++) {
      Slice value = values.get(number, new Slice());
      if (value.isEmpty()) {
        continue;
      }
      if (rule instanceof ValueRule.Filter filter) {
        facts.add(Topic.FILTERED_VALUES, filter.where().column(), rows[number]);
      } else {
        Topic topic = verdicts.get(number) == null ? Topic.OUTCOMES_KEPT : Topic.OUTCOMES_LEFT_OUT;
        facts.add(topic, rule.columns().get(0) + "=" + value, rows[number]);
      }
    }
  }

  private @Nullable LeftOut judge(Slice value) {
    LeftOut verdict = rule.judge(value.toString());
    return keepFailed && verdict == LeftOut.FAILED_LOGIN ? null : verdict;
  }
}
