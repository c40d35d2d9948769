package dev.kindred.io.format;

import de.siegmar.fastcsv.reader.CsvRecord;
import dev.kindred.bytes.Slice;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Reads the fields of a JSON object in a cell as columns, such as {@code AuditData.ClientIP}. */
final class JsonInCells implements RowReader {
  private final RowReader cells;
  private final Row outer;
  private final int plainSlots;
  private final List<ColumnTree> objects;
  private final Slice cell = new Slice();
  private final CharsetDecoder utf8 = new TextEncoding("UTF-8", 0).newDecoder();

  private JsonInCells(RowReader cells, int plainSlots, List<ColumnTree> objects) {
    this.cells = cells;
    this.plainSlots = plainSlots;
    this.objects = objects;
    outer = new Row(plainSlots + objects.size(), -1);
  }

  /** Returns the further columns that the objects in some rows have. */
  static List<String> columns(List<String> header, List<CsvRecord> rows) {
    List<String> columns = new ArrayList<>();
    for (int i = 0; i < header.size(); i++) {
      int column = i;
      List<String> objects =
          rows.stream()
              .map(row -> column < row.getFieldCount() ? row.getField(column) : "")
              .filter(text -> text.startsWith("{\""))
              .toList();
      if (!objects.isEmpty()) {
        JsonSurvey.fieldsOf(objects)
            .forEach(field -> columns.add(header.get(column) + "." + field));
      }
    }
    return columns;
  }

  /** Opens the cells, and wraps their reader only if a wanted column is inside one. */
  static RowReader open(
      List<String> header, List<String> wanted, Function<List<String>, RowReader> openCells) {
    List<String> holders =
        header.stream()
            .filter(
                name ->
                    wanted.stream()
                        .anyMatch(
                            column -> column.startsWith(name + ".") && !header.contains(column)))
            .toList();
    if (holders.isEmpty()) {
      return openCells.apply(wanted);
    }
    List<String> both = new ArrayList<>(wanted);
    both.addAll(holders);
    List<ColumnTree> objects = holders.stream().map(ColumnTree.of(wanted)::field).toList();
    return new JsonInCells(openCells.apply(both), wanted.size(), objects);
  }

  @Override
  public boolean next(Row row) throws IOException {
    if (!cells.next(outer)) {
      return false;
    }
    row.clear();
    for (int slot = 0; slot < plainSlots; slot++) {
      outer.get(slot, cell);
      row.add(slot, cell.array(), cell.from(), cell.length());
    }
    for (int i = 0; i < objects.size(); i++) {
      if (!outer.get(plainSlots + i, cell).trim().isEmpty()) {
        CharBuffer text = utf8.decode(ByteBuffer.wrap(cell.array(), cell.from(), cell.length()));
        Json.readWhole(text.array(), 0, text.limit(), objects.get(i), row);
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
