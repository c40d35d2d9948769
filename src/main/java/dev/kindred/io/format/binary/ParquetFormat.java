package dev.kindred.io.format.binary;

import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Survey;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/** A Parquet file. Only the wanted columns are read. */
public record ParquetFormat() implements Format {
  public Survey survey(Extent file) throws IOException {
    try (ParquetFile parquet = parquet(file)) {
      return Survey.declared(this, List.copyOf(columns(parquet.schema()).keySet()));
    }
  }

  @Override
  public String name() {
    return "Parquet";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    extent.checkUnchanged();
    ParquetFile parquet = parquet(extent);
    Map<String, ColumnDescriptor> columns = columns(parquet.schema());
    return new Rows(
        extent,
        parquet,
        wanted.stream().map(name -> Objects.requireNonNull(columns.get(name))).toList());
  }

  @Override
  public double density() {
    return 2.5;
  }

  private static ParquetFile parquet(Extent extent) throws IOException {
    return new ParquetFile(extent.file(), extent.fileLength(), extent.start(), extent.end());
  }

  /** Names each leaf as a.b.c, without the two levels that Parquet wraps a list's items in. */
  private static Map<String, ColumnDescriptor> columns(MessageType schema) {
    Map<String, ColumnDescriptor> columns = new LinkedHashMap<>();
    for (ColumnDescriptor column : schema.getColumns()) {
      var name = new StringBuilder();
      Type type = schema;
      int wrappers = 0;
      for (String field : column.getPath()) {
        type = type.asGroupType().getType(field);
        if (wrappers-- <= 0) {
          name.append(name.isEmpty() ? "" : ".").append(field);
          wrappers = 0;
        }
        if (LogicalTypeAnnotation.listType().equals(type.getLogicalTypeAnnotation())) {
          wrappers = isThreeLevelList(type.asGroupType()) ? 2 : 1;
        }
      }
      columns.putIfAbsent(name.toString(), column);
    }
    return columns;
  }

  private static boolean isThreeLevelList(GroupType list) {
    Type repeated = list.getType(0);
    return !repeated.isPrimitive()
        && repeated.asGroupType().getFieldCount() == 1
        && Stream.of("array", list.getName() + "_tuple").noneMatch(repeated.getName()::equals);
  }

  private static final class Rows implements RowReader {
    private static final int ROWS_PER_REPORT = 4096;

    private final Extent extent;
    private final ParquetFile file;
    private final List<ColumnDescriptor> wanted;
    private ParquetColumn[] columns = {};
    private int nextGroup;
    private long groupRows;
    private long read;

    Rows(Extent extent, ParquetFile file, List<ColumnDescriptor> wanted) {
      this.extent = extent;
      this.file = file;
      this.wanted = wanted;
    }

    @Override
    public boolean next(Row row) throws IOException {
      while (read == groupRows) {
        if (nextGroup == file.rowGroups().size()) {
          return false;
        }
        groupRows = file.rowGroups().get(nextGroup++).getRowCount();
        read = 0;
        List<ColumnReader> readers = groupRows == 0 ? List.of() : file.read(nextGroup - 1, wanted);
        columns = readers.stream().map(ParquetColumn::new).toArray(ParquetColumn[]::new);
      }
      row.clear();
      for (int slot = 0; slot < columns.length; slot++) {
        columns[slot].readCell(slot, row);
      }
      if (++read % ROWS_PER_REPORT == 0) {
        BlockMetaData group = file.rowGroups().get(nextGroup - 1);
        extent.advance(group.getCompressedSize() * ROWS_PER_REPORT / groupRows);
      }
      return true;
    }

    @Override
    public String position() {
      return "row " + (file.rowGroups().get(nextGroup - 1).getRowIndexOffset() + read);
    }

    @Override
    public void close() throws IOException {
      file.close();
    }
  }
}
