package dev.kindred.io.format.delimited;

import dev.kindred.bytes.Slice;
import dev.kindred.io.format.json.Json;
import dev.kindred.io.format.json.JsonSurvey;
import dev.kindred.io.row.ColumnTree;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads the fields of a JSON object in a cell as columns, such as {@code AuditData.ClientIP}. */
final class JsonInCells implements RowReader {
  private final RowReader cells;
  private final Row outer;
  private final int plainSlots;
  private final List<ColumnTree> objects;
  private final Slice cell = new Slice();

  /** {@code cells} reads the wanted columns, and after them the holders. */
  JsonInCells(RowReader cells, List<String> wanted, List<String> holders) {
    this.cells = cells;
    plainSlots = wanted.size();
    objects = holders.stream().map(ColumnTree.of(wanted)::field).toList();
    outer = new Row(plainSlots + objects.size());
  }

  /** Returns the further columns that the objects in some rows have. */
  static List<String> columns(List<String> header, List<List<String>> rows) {
    List<String> columns = new ArrayList<>();
    for (int column = 0; column < header.size(); column++) {
      List<String> objects = new ArrayList<>();
      for (List<String> row : rows) {
        if (column < row.size() && row.get(column).startsWith("{\"")) {
          objects.add(row.get(column));
        }
      }
      for (String field : objects.isEmpty() ? Set.<String>of() : JsonSurvey.fieldsOf(objects)) {
        columns.add(header.get(column) + "." + field);
      }
    }
    return columns;
  }

  /** Returns the cells whose objects hold a wanted column. */
  static List<String> holders(List<String> header, List<String> wanted) {
    List<String> nested = wanted.stream().filter(column -> !header.contains(column)).toList();
    return header.stream()
        .filter(name -> nested.stream().anyMatch(column -> column.startsWith(name + ".")))
        .toList();
  }

  @Override
  public boolean next(Row row) throws IOException {
    outer.setOutcomeSlots(row.outcomeSlots());
    if (!cells.next(outer)) {
      return false;
    }
    row.clear();
    for (int slot = 0; slot < plainSlots; slot++) {
      row.add(slot, outer.get(slot, cell));
    }
    for (int i = 0; i < objects.size(); i++) {
      if (!outer.get(plainSlots + i, cell).trim().isEmpty()) {
        Json.readWhole(Utf8.decode(cell.array(), cell.from(), cell.to()), objects.get(i), row);
      }
    }
    String fault = outer.fault();
    if (fault != null) {
      row.setFault(fault, outer.faultyRows());
    }
    return true;
  }

  @Override
  public String position() throws IOException {
    return cells.position();
  }

  @Override
  public void close() throws IOException {
    cells.close();
  }
}
