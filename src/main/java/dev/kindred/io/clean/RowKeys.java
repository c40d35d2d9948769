package dev.kindred.io.clean;

import dev.kindred.address.IpCell;
import dev.kindred.address.Placeholders;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.VisitEntry;
import dev.kindred.io.column.KeyColumns;
import dev.kindred.io.row.Row;
import dev.kindred.model.Count;
import dev.kindred.model.Kinds;
import dev.kindred.shuffle.task.Counters.Group;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Packs a login for each key of a row, from all of a file's IP and key columns. */
final class RowKeys {
  /** A column that links users, and the reader of its cells. */
  private record Column(String kind, Cells cells, IpCell reader, boolean opaque) {}

  private final Column[] columns;
  private final ReadingTask task;
  private final MalformedRows malformed;
  private final IdReader ids = new IdReader(false);
  private final Slice key = new Slice();

  RowKeys(
      Columns found,
      Kinds kinds,
      Function<List<String>, Cells> cells,
      ReadingTask task,
      MalformedRows malformed) {
    this.task = task;
    this.malformed = malformed;
    List<Column> all = new ArrayList<>();
    for (List<String> ip : found.ips()) {
      all.add(
          new Column(Kinds.IP, cells.apply(ip), task.ipCell(KeyColumns.isChain(ip.get(0))), false));
    }
    for (Map.Entry<String, String> other : found.keys().entrySet()) {
      IpCell reader = IpCell.opaque(kinds.number(other.getKey()));
      all.add(new Column(other.getKey(), cells.apply(List.of(other.getValue())), reader, true));
    }
    columns = all.toArray(Column[]::new);
  }

  /** Returns the fast path, or null if a key can come from several columns or from a chain. */
  @Nullable PlainRows fastPath(int userSlot) {
    int[] slots = new int[columns.length];
    IpCell[] readers = new IpCell[columns.length];
    for (int i = 0; i < columns.length; i++) {
      slots[i] = columns[i].cells.onlySlot();
      readers[i] = columns[i].reader;
      if (slots[i] < 0 || readers[i].isChain()) {
        return null;
      }
    }
    return new PlainRows(userSlot, slots, readers);
  }

  /** Packs the row's logins. A row with no key is left out for the reason that says the most. */
  void pack(Row row, VisitEntry login) throws IOException {
    int keys = 0;
    Column telling = columns[0];
    for (Column column : columns) {
      Slice cell = column.cells.in(row);
      IdReader.State state = column.opaque ? ids.readKeys(cell, key) : IdReader.State.CLEAN;
      if (state != IdReader.State.CLEAN) {
        malformed.add(state, cell);
        return;
      }
      keys += column.reader.read(column.opaque ? key : cell);
      telling = column.reader.reason().compareTo(telling.reader.reason()) > 0 ? column : telling;
    }
    if (keys == 0) {
      task.tally().leaveOut(telling.reader.reason(), telling.cells.in(row));
      return;
    }
    for (Column column : columns) {
      task.packer().addKeys(login, column.reader);
    }
    task.tally().add(Count.ROWS_USED, 1);
    if (Placeholders.matches(login.user) && !task.rules().keepGuests()) {
      countGuestKeys(login.user);
    }
  }

  /** Tells the counters which kinds the file has keys of, once it is read. */
  void report() {
    for (Column column : columns) {
      task.counters()
          .add(Group.FILLED_COLUMNS, column.kind, column.reader.hasSeenOpaqueKeys() ? 1 : 0);
    }
  }

  /** An id such as "guest" may be real. The number of its keys in the whole input will tell. */
  private void countGuestKeys(Slice user) {
    for (Column column : columns) {
      for (int i = 0; i < column.reader.count(); i++) {
        task.counters().add(Group.GUEST_KEYS, column.reader.key(i, key).hash(0) + " " + user, 1);
      }
    }
  }
}
