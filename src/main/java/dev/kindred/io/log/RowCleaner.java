package dev.kindred.io.log;

import dev.kindred.address.AddressRules;
import dev.kindred.address.AddressRules.ChainEnd;
import dev.kindred.address.AddressSniffer;
import dev.kindred.address.IpCell;
import dev.kindred.address.Placeholders;
import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Slice;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.LocatedRows;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.model.Count;
import dev.kindred.model.KindredException;
import dev.kindred.model.LeftOut;
import dev.kindred.shuffle.Counters;
import dev.kindred.shuffle.Counters.Group;
import dev.kindred.visit.LoginPacker;
import dev.kindred.visit.RowCounter;
import dev.kindred.visit.VisitEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a piece of a log. Each row becomes logins, or is left out for one reason. */
final class RowCleaner implements PieceReader {
  private static final int ROWS_AT_ONCE = 128;
  private static final int LONGEST_QUOTED_TIME = 40;

  /** What the pieces of one task share. */
  record Shared(
      LogOptions options,
      LoginPacker packer,
      RowCounter tally,
      Counters counters,
      Function<AddressRules, IpCell> ipCells) {}

  /** A column that links users, and the reader of its cells. */
  private record KeyColumn(Cells cells, IpCell reader, boolean opaque) {}

  /** A --where, and the number of rows in which its column had a value. */
  private static final class Filter {
    final Cells cells;
    final Where where;
    final Slice value;
    long filled;

    Filter(Cells cells, Where where) {
      this.cells = cells;
      this.where = where;
      value = Slice.of(where.value());
    }
  }

  private final LogFile file;
  private final Shared task;
  private final RowCounter tally;
  private final RowReader reader;
  private final Row row;
  private final @Nullable UsualRows usual;
  private final VisitEntry login = new VisitEntry();

  private final Cells users;
  private final Ids userIds;
  private final Cells scope;
  private final @Nullable Pattern nobody;
  private final List<KeyColumn> keyColumns = new ArrayList<>();
  private final Ids keyIds = new Ids(false);
  private final Slice key = new Slice();
  private final ByteTable excludedUsers;
  private final Filter[] filters;
  private final OutcomeFilter outcomes;

  private final Cells timeCells;
  private final @Nullable Times times;
  private final boolean needsTime;
  private final boolean mustParseTime;
  private final long since;
  private final long until;
  private long lastLogin = Long.MIN_VALUE;

  RowCleaner(LogFile file, LogFile.Content log, Extent extent, Shared task) throws IOException {
    this.file = file;
    this.task = task;
    tally = task.tally;
    Columns columns = log.columns();
    Cleaning cleaning = task.options.cleaning();
    List<String> slots = columns.ofFile();
    Map<String, String> constants = new HashMap<>(file.partitions());
    constants.keySet().retainAll(columns.ofFolders());
    Function<List<String>, Cells> cells =
        names -> new Cells(names, slots, constants, log.format().spellsOutNull());

    users = cells.apply(columns.user().names());
    userIds = new Ids(cleaning.foldCase());
    scope = cells.apply(columns.user().scope());
    String regex = columns.user().nobody();
    nobody = regex.isEmpty() ? null : Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    AddressRules rules = cleaning.addresses();
    excludedUsers = cleaning.excludedUsers().table(cleaning.foldCase());
    for (List<String> ip : columns.ips()) {
      boolean impliedChain = KeyColumns.isChain(ip.get(0)) && rules.chainEnd().isEmpty();
      AddressRules own = impliedChain ? rules.withChainEnd(ChainEnd.LAST) : rules;
      keyColumns.add(new KeyColumn(cells.apply(ip), task.ipCells.apply(own).copy(), false));
    }
    columns
        .keys()
        .forEach(
            (kind, column) ->
                keyColumns.add(
                    new KeyColumn(
                        cells.apply(List.of(column)),
                        IpCell.opaque(file.kinds().number(kind)),
                        true)));
    filters =
        columns.filters().stream()
            .map(filter -> new Filter(cells.apply(List.of(filter.name())), filter.where()))
            .toArray(Filter[]::new);
    outcomes = new OutcomeFilter(columns.outcomes(), cells, cleaning, task.counters);

    timeCells = cells.apply(columns.time());
    String pattern = task.options.columns().timeFormat();
    times = columns.time().isEmpty() ? null : new Times(pattern, file.modified());
    needsTime = task.options.timeUse() == TimeUse.REQUIRED;
    mustParseTime = needsTime || pattern != null || task.options.columns().time() != null;
    since = cleaning.since() == null ? Long.MIN_VALUE : cleaning.since().toEpochMilli();
    until = cleaning.until() == null ? Long.MAX_VALUE : cleaning.until().toEpochMilli();

    login.logins = 1;
    row =
        new Row(
            slots.size(),
            columns.ips().stream().mapToInt(ip -> slots.indexOf(ip.get(0))).toArray());
    usual =
        cleaning.foldCase() || nobody != null || !columns.user().scope().isEmpty()
            ? null
            : fastPath();
    reader = log.format().open(extent, slots);
  }

  @Override
  public boolean readSome() throws IOException {
    LocatedRows ahead = reader.ahead();
    if (usual != null && ahead != null && ahead.left() > 0) {
      cleanSome(ahead, usual);
      return true;
    }
    int rows = usual != null && ahead != null ? 1 : ROWS_AT_ONCE; // Reading one locates the next.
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
    for (Filter filter : filters) {
      task.counters.add(Group.FILTERED_VALUES, filter.where.column(), filter.filled);
    }
    outcomes.report();

    if (lastLogin != Long.MIN_VALUE) {
      task.counters.add(Group.LAST_LOGINS, lastLogin + " " + file.path(), 1);
    }
    reader.close();
  }

  /** Returns the fast path, or null if a cell can come from several columns or is a chain. */
  private @Nullable UsualRows fastPath() {
    int[] slots = new int[keyColumns.size()];
    IpCell[] readers = new IpCell[slots.length];
    for (int i = 0; i < slots.length; i++) {
      slots[i] = keyColumns.get(i).cells.onlySlot();
      readers[i] = keyColumns.get(i).reader;
      if (slots[i] < 0 || readers[i].isChain()) {
        return null;
      }
    }
    return users.onlySlot() < 0 ? null : new UsualRows(users.onlySlot(), slots, readers);
  }

  private void cleanSome(LocatedRows rows, UsualRows batch) throws IOException {
    int columns = keyColumns.size();
    int used = 0;
    int logins = 0;
    for (int i = 0, count = batch.screen(rows); i < count; i++) {
      int keys = batch.keysIfPlain(i, login.user);
      if (keys == 0 || isExcluded()) {
        rows.take(row);
        clean();
      } else if (meetsConditions(rows)) {
        for (int column = 0; column < columns; column++) {
          if (batch.key(i, column, login.key)) {
            task.packer.add(login);
          }
        }
        used++;
        logins += keys;
      }
    }
    tally.add(Count.ROWS_USED, used);
    tally.add(Count.LOGINS_USED, logins);
  }

  private boolean isExcluded() {
    return excludedUsers.size() > 0 && excludedUsers.find(login.user) != ByteTable.ABSENT;
  }

  /** Moves past the next row, and says whether it passes the rules and lies in the period. */
  private boolean meetsConditions(LocatedRows rows) throws IOException {
    if (filters.length == 0 && outcomes.keepsAll() && times == null) {
      rows.skip();
      return true;
    }
    rows.take(row);
    return passesRules() && (times == null || readTime(times));
  }

  private void clean() throws IOException {
    if (row.fault() != null) {
      malformed(row.fault(), row.faultyRows());
      return;
    }
    if (!row.isLogin()) {
      tally.leaveOut(LeftOut.NOT_A_LOGIN, 1);
      return;
    }
    // The id comes first: rows that a stray quote swallowed must not vanish behind a filter.
    Slice user = user();
    Ids.State state = userIds.read(user, login.user);
    if (state == Ids.State.CLEAN && isExcluded()) {
      tally.leaveOut(LeftOut.EXCLUDED_USER, 1);
      return;
    }
    if (state != Ids.State.LINE_BREAK && !passesRules()) {
      return;
    }
    if (state != Ids.State.CLEAN) {
      refuse(state, user);
    } else if (Placeholders.isNobody(login.user)) {
      tally.leaveOut(LeftOut.NO_USER, 1);
    } else if (times == null || readTime(times)) {
      pack();
    }
  }

  /**
   * Returns the user's cell. It is empty for a vendor's placeholder, and may begin with a scope.
   */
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

  private boolean passesRules() {
    for (Filter filter : filters) {
      Slice cell = filter.cells.in(row);
      filter.filled += cell.isEmpty() ? 0 : 1;
      if (cell.sameAs(filter.value) != filter.where.equal()) {
        tally.leaveOut(LeftOut.FILTERED, cell);
        return false;
      }
    }
    return outcomes.keeps(row, tally);
  }

  /** Packs a login for each key of the row. A row with none is left out for the telling reason. */
  private void pack() throws IOException {
    int keys = 0;
    KeyColumn telling = keyColumns.get(0);
    for (KeyColumn column : keyColumns) {
      Slice cell = column.cells.in(row);
      Ids.State state = column.opaque ? keyIds.readKeys(cell, key) : Ids.State.CLEAN;
      if (state != Ids.State.CLEAN) {
        refuse(state, cell);
        return;
      }
      keys += column.reader.read(column.opaque ? key : cell);
      telling = column.reader.reason().compareTo(telling.reader.reason()) > 0 ? column : telling;
    }
    if (keys == 0) {
      tally.leaveOut(telling.reader.reason(), telling.cells.in(row));
      return;
    }
    for (KeyColumn column : keyColumns) {
      task.packer.addKeys(login, column.reader);
    }
    tally.add(Count.ROWS_USED, 1);
    if (Placeholders.matches(login.user) && !task.options.cleaning().keepGuests()) {
      countGuestKeys();
    }
  }

  /** An id such as "guest" may be real. {@link ReadingChecks} tells by the number of its keys. */
  private void countGuestKeys() {
    for (KeyColumn column : keyColumns) {
      for (int i = 0; i < column.reader.count(); i++) {
        task.counters.add(
            Group.GUEST_KEYS, column.reader.key(i, key).hash(0) + " " + login.user, 1);
      }
    }
  }

  private boolean readTime(Times parser) throws IOException {
    Slice cell = timeCells.in(row);
    if (cell.isEmpty()) {
      login.setPeriod(null, null);
      if (needsTime) {
        malformed("it has no time, which --since, --until, --expire and --max-gap need", 1);
      }
      return !needsTime;
    }
    long time = parser.parse(cell);
    if (time == Times.UNREADABLE) {
      if (!mustParseTime) {
        login.setPeriod(null, null);
        tally.add(Count.TIMES_UNREAD, 1);
        return true;
      }
      String text = cell.toString();
      String quoted = text.substring(0, Math.min(text.length(), LONGEST_QUOTED_TIME));
      malformed(
          "'%s' is not a time. Say how times are written with --time-format".formatted(quoted), 1);
      return false;
    }
    if (time < since || time >= until) {
      tally.leaveOut(LeftOut.OUTSIDE_PERIOD, cell);
      return false;
    }
    login.first = time;
    login.last = time;
    lastLogin = Math.max(lastLogin, time);
    return true;
  }

  private void malformed(String fault, long rows) throws IOException {
    if (tally.get(LeftOut.MALFORMED) + rows > task.options.maxBadRows()) {
      throw new KindredException(
          "%s, %s: %s. To leave out up to N malformed rows, give --max-bad-rows N."
              .formatted(file.name(), reader.position(), fault));
    }
    if (tally.wantsExample(LeftOut.MALFORMED)) {
      String example = "%s, %s: %s".formatted(file.name(), reader.position(), fault);
      task.counters.addExample(LeftOut.MALFORMED, example);
    }
    tally.leaveOut(LeftOut.MALFORMED, rows);
  }

  private void refuse(Ids.State state, Slice cell) throws IOException {
    if (state == Ids.State.UNDECODED) {
      throw new KindredException(
          "%s, %s: an id is not valid text. Name the file's charset, as in --encoding windows-1252."
              .formatted(file.name(), reader.position()));
    }
    if (state == Ids.State.LINE_BREAK) {
      long swallowed = cell.toString().lines().filter(new AddressSniffer()::holdsAddress).count();
      malformed("an id has a line break in it, " + Row.STRAY_QUOTE, 1 + swallowed);
    } else {
      malformed("an id is over 4 KiB", 1);
    }
  }
}
