package dev.kindred.io.clean;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Slice;
import dev.kindred.io.outcome.Outcome;
import dev.kindred.io.outcome.OutcomeColumn;
import dev.kindred.io.row.Row;
import dev.kindred.login.RowCounter;
import dev.kindred.model.LeftOut;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Counters.Group;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Leaves out a file's rows that are not logins that succeeded, and counts their values. */
final class OutcomeFilter {
  private static final int REMEMBERED_VALUES = 1000;
  private static final int LONGEST_VALUE = 100;

  private final Column[] columns;
  private final RowRules rules;
  private final Counters counters;

  /** True if a row must have one of the values of {@code --success}. */
  private final boolean needsNamedSuccess;

  OutcomeFilter(
      List<OutcomeColumn> outcomes,
      Function<List<String>, Cells> cells,
      RowRules rules,
      Counters counters) {
    this.rules = rules;
    this.counters = counters;
    columns =
        outcomes.stream()
            .map(outcome -> new Column(outcome, cells.apply(outcome.names())))
            .toArray(Column[]::new);
    needsNamedSuccess =
        !rules.successes().isEmpty() && outcomes.stream().anyMatch(OutcomeColumn::seen);
  }

  boolean keepsAll() {
    return columns.length == 0;
  }

  /** Says whether the row is kept. If it is not, this counts it. */
  boolean keeps(Row row, RowCounter tally) {
    if (keepsAll()) {
      return true;
    }
    Column deciding = columns[0];
    boolean namedSuccess = false;
    for (Column column : columns) {
      column.read(row);
      namedSuccess |= column.value.namedSuccess;
      deciding = column.value.outcome.compareTo(deciding.value.outcome) > 0 ? column : deciding;
    }
    Outcome outcome = deciding.value.outcome;
    if (needsNamedSuccess && outcome.compareTo(Outcome.FAILURE) < 0) {
      outcome = namedSuccess ? Outcome.KEPT : Outcome.FAILURE;
    }
    if (outcome == Outcome.KEPT || (rules.keepFailed() && outcome != Outcome.NOT_A_LOGIN)) {
      for (Column column : columns) {
        column.value.kept++;
      }
      return true;
    }
    deciding.value.leftOut++;
    tally.leaveOut(
        outcome == Outcome.NOT_A_LOGIN ? LeftOut.NOT_A_LOGIN : LeftOut.FAILED_LOGIN,
        deciding.cells.in(row));
    return false;
  }

  /** Adds the values to the counters, once the file is read. */
  void report() {
    for (Column column : columns) {
      column.report();
    }
  }

  /** One value of a column, what it means, and the rows that had it. */
  private static final class Value {
    final String text;
    final Outcome outcome;
    final boolean namedSuccess;
    long kept;
    long leftOut;

    Value(String text, Outcome outcome, boolean namedSuccess) {
      this.text = text;
      this.outcome = outcome;
      this.namedSuccess = namedSuccess;
    }
  }

  /** One column's values so far. Each is judged only once, as long as there are not too many. */
  private final class Column {
    final OutcomeColumn column;
    final Cells cells;
    final ByteTable numbers = new ByteTable();
    final List<Value> values = new ArrayList<>();
    Value value = new Value("", Outcome.KEPT, false);

    Column(OutcomeColumn column, Cells cells) {
      this.column = column;
      this.cells = cells;
    }

    void read(Row row) {
      if (values.size() == REMEMBERED_VALUES) {
        report();
      }
      Slice cell = cells.in(row);
      int number = numbers.add(cell);
      if (number == values.size()) {
        String text = cell.toString();
        boolean named = rules.successes().stream().anyMatch(text::equalsIgnoreCase);
        values.add(new Value(text, named ? Outcome.KEPT : column.of(text), named));
      }
      value = values.get(number);
    }

    void report() {
      for (Value seen : values) {
        if (!seen.text.isEmpty()) {
          String text = seen.text.substring(0, Math.min(seen.text.length(), LONGEST_VALUE));
          String label = column.names().get(0) + "=" + text.replace(Row.ENTRY_SEPARATOR, ',');
          boolean unknown = seen.outcome == Outcome.UNKNOWN && !needsNamedSuccess;
          counters.add(Group.OUTCOMES_KEPT, label, column.isDoubtful() ? 0 : seen.kept);
          counters.add(
              unknown ? Group.OUTCOMES_UNKNOWN : Group.OUTCOMES_LEFT_OUT, label, seen.leftOut);
          counters.add(Group.NAMED_SUCCESSES, text, seen.namedSuccess ? 1 : 0);
        }
      }
      numbers.clear();
      values.clear();
    }
  }
}
