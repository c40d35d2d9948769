package dev.kindred.io.clean;

import dev.kindred.address.Placeholders;
import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.VisitEntry;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.LocatedRows;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.login.LoginPacker;
import dev.kindred.login.RowCounter;
import dev.kindred.model.Count;
import dev.kindred.model.LeftOut;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a piece of a log. Each row becomes logins, or is left out for one reason. {@link #clean}
 * has the rules, and {@link #cleanBatch} is a shortcut for the rows that need no rules.
 */
public final class RowCleaner implements PieceReader {
  private static final int ROWS_AT_ONCE = 128;

  private final RowReader reader;
  private final LoginPacker packer;
  private final RowCounter tally;
  private final MalformedRows malformed;
  private final Row row;
  private final VisitEntry login = new VisitEntry();

  private final Cells users;
  private final Cells scope;
  private final @Nullable Pattern nobody;
  private final IdReader ids;
  private final ByteTable excludedUsers;

  private final WhereFilter[] conditions;
  private final OutcomeFilter outcomes;
  private final @Nullable TimeFilter times;
  private final RowKeys keys;
  private final @Nullable PlainRows plainRows;

  public RowCleaner(LogFile file, LogFile.Content log, Extent extent, ReadingTask task)
      throws IOException {
    Columns columns = log.columns();
    RowRules rules = task.rules();
    List<String> slots = columns.ofFile();
    Map<String, String> constants = new HashMap<>(file.partitions());
    constants.keySet().retainAll(columns.ofFolders());
    Function<List<String>, Cells> cells =
        names -> new Cells(names, slots, constants, log.format().spellsOutNull());

    reader = log.format().open(extent, slots);
    packer = task.packer();
    tally = task.tally();
    malformed = new MalformedRows(file.name(), reader, task);
    row =
        new Row(
            slots.size(),
            columns.ips().stream().mapToInt(ip -> slots.indexOf(ip.get(0))).toArray());
    row.setOutcomeSlots(
        columns.outcomes().stream()
            .filter(outcome -> !outcome.isDoubtful() && !rules.keepFailed())
            .flatMap(outcome -> outcome.names().stream())
            .filter(slots::contains)
            .mapToInt(slots::indexOf)
            .toArray());
    login.logins = 1;

    Columns.User user = columns.user();
    users = cells.apply(user.names());
    scope = cells.apply(user.scope());
    nobody =
        user.nobody().isEmpty() ? null : Pattern.compile(user.nobody(), Pattern.CASE_INSENSITIVE);
    ids = new IdReader(rules.foldCase());
    excludedUsers = rules.excludedUsers();

    conditions =
        columns.filters().stream()
            .map(filter -> new WhereFilter(filter, cells.apply(List.of(filter.name())), task))
            .toArray(WhereFilter[]::new);
    outcomes = new OutcomeFilter(columns.outcomes(), cells, rules, task.counters());
    times =
        columns.time().isEmpty()
            ? null
            : new TimeFilter(file, cells.apply(columns.time()), task, malformed);
    keys = new RowKeys(columns, file.kinds(), cells, task, malformed);
    boolean plainIds =
        users.onlySlot() >= 0 && !rules.foldCase() && nobody == null && user.scope().isEmpty();
    plainRows = plainIds ? keys.fastPath(users.onlySlot()) : null;
  }

  @Override
  public boolean readSome() throws IOException {
    LocatedRows ahead = reader.ahead();
    if (plainRows != null && ahead != null && ahead.left() > 0) {
      cleanBatch(ahead, plainRows);
      return true;
    }
    // Reading one row makes the reader locate the next ones.
    int rows = plainRows != null && ahead != null ? 1 : ROWS_AT_ONCE;
    for (int i = 0; i < rows; i++) {
      if (!reader.next(row)) {
        return false;
      }
      clean();
    }
    return true;
  }

  @Override
  public void close() throws IOException {
    outcomes.report();
    keys.report();
    if (times != null) {
      times.report();
    }
    reader.close();
  }

  private void clean() throws IOException {
    if (row.fault() != null) {
      malformed.add(row.fault(), row.faultyRows());
      return;
    }
    if (!row.isLogin()) {
      tally.leaveOut(LeftOut.NOT_A_LOGIN, 1);
      return;
    }
    // The id comes first. Nothing of an excluded user may become an example in the summary, and
    // rows that a stray quote swallowed must not vanish behind a filter.
    Slice user = user();
    IdReader.State state = ids.read(user, login.user);
    if (state == IdReader.State.CLEAN && isExcluded()) {
      tally.leaveOut(LeftOut.EXCLUDED_USER, 1);
      return;
    }
    if (state != IdReader.State.LINE_BREAK && !passesFilters()) {
      return;
    }
    if (state != IdReader.State.CLEAN) {
      malformed.add(state, user);
    } else if (Placeholders.isNobody(login.user)) {
      tally.leaveOut(LeftOut.NO_USER, 1);
    } else if (times == null || times.keeps(row, login)) {
      keys.pack(row, login);
    }
  }

  private void cleanBatch(LocatedRows rows, PlainRows batch) throws IOException {
    int used = 0;
    int logins = 0;
    for (int i = 0, count = batch.screen(rows); i < count; i++) {
      int found = batch.keysIfPlain(i, login.user);
      if (found == 0 || isExcluded()) {
        rows.take(row);
        clean();
      } else if (keepsNext(rows)) {
        for (int column = 0; column < batch.columns(); column++) {
          if (batch.key(i, column, login.key)) {
            packer.add(login);
          }
        }
        used++;
        logins += found;
      }
    }
    tally.add(Count.ROWS_USED, used);
    tally.add(Count.LOGINS_USED, logins);
  }

  /** Moves past the next row, and says whether it passes the filters and lies in the period. */
  private boolean keepsNext(LocatedRows rows) throws IOException {
    if (conditions.length == 0 && outcomes.keepsAll() && times == null) {
      rows.skip();
      return true;
    }
    rows.take(row);
    return passesFilters() && (times == null || times.keeps(row, login));
  }

  /** Returns the user's cell, after its scope. It is empty for a vendor's placeholder. */
  private Slice user() {
    Slice user = users.in(row);
    if (nobody != null && nobody.matcher(user.toString()).matches()) {
      return new Slice();
    }
    Slice within = scope.in(row);
    return within.isEmpty() || user.isEmpty() || user.toString().contains(within.toString())
        ? user
        : Slice.of(within + "/" + user);
  }

  private boolean isExcluded() {
    return excludedUsers.size() > 0 && excludedUsers.find(login.user) != ByteTable.ABSENT;
  }

  private boolean passesFilters() {
    for (WhereFilter condition : conditions) {
      if (!condition.keeps(row)) {
        return false;
      }
    }
    return outcomes.keeps(row, tally);
  }
}
