package dev.kindred.io.format.binary;

import dev.kindred.io.row.ColumnTree;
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
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;

/** An ORC file. Only the wanted columns are read. */
public record OrcFormat() implements Format {
  public Survey survey(Extent file) throws IOException {
    try (Reader orc = orc(file)) {
      return Survey.declared(this, List.copyOf(columns(orc.getSchema()).keySet()));
    }
  }

  @Override
  public String name() {
    return "ORC";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    extent.checkUnchanged();
    Reader orc = orc(extent);
    Map<String, TypeDescription> columns = columns(orc.getSchema());
    boolean[] included = new boolean[orc.getSchema().getMaximumId() + 1];
    for (String name : wanted) {
      TypeDescription type = Objects.requireNonNull(columns.get(name));
      for (; type != null; type = type.getParent()) {
        included[type.getId()] = true;
      }
    }
    RecordReader batches =
        orc.rows(
            orc.options().include(included).range(extent.start(), extent.end() - extent.start()));
    return new Rows(extent, orc, batches, ColumnTree.of(wanted));
  }

  @Override
  public double density() {
    return 3;
  }

  private static Reader orc(Extent extent) throws IOException {
    return OrcFile.createReader(
        extent.file().path(),
        OrcFile.readerOptions(extent.file().fs().getConf())
            .filesystem(extent.file().fs())
            .useUTCTimestamp(true));
  }

  private static Map<String, TypeDescription> columns(TypeDescription schema) {
    Map<String, TypeDescription> columns = new LinkedHashMap<>();
    addColumns(schema, "", columns);
    return columns;
  }

  private static void addColumns(
      TypeDescription type, String name, Map<String, TypeDescription> to) {
    switch (type.getCategory()) {
      case STRUCT -> {
        for (int i = 0; i < type.getChildren().size(); i++) {
          String field = (name.isEmpty() ? "" : name + ".") + type.getFieldNames().get(i);
          addColumns(type.getChildren().get(i), field, to);
        }
      }
      case LIST -> addColumns(type.getChildren().get(0), name, to);
      case MAP, UNION -> {}
      default -> to.put(name, type);
    }
  }

  private static final class Rows implements RowReader {
    private final Extent extent;
    private final Reader orc;
    private final RecordReader batches;
    private final ColumnTree columns;
    private final VectorizedRowBatch batch;
    private long firstOfBatch;
    private int next;

    Rows(Extent extent, Reader orc, RecordReader batches, ColumnTree columns) {
      this.extent = extent;
      this.orc = orc;
      this.batches = batches;
      this.columns = columns;
      batch = orc.getSchema().createRowBatch();
    }

    @Override
    public boolean next(Row row) throws IOException {
      while (next == batch.size) {
        firstOfBatch = batches.getRowNumber();
        next = 0;
        if (!batches.nextBatch(batch)) {
          return false;
        }
        extent.advance(extent.fileLength() * batch.size / orc.getNumberOfRows());
      }
      row.clear();
      readFields(orc.getSchema(), batch.cols, next++, columns, row);
      return true;
    }

    @Override
    public String position() {
      return "row " + (firstOfBatch + next);
    }

    @Override
    public void close() throws IOException {
      try (orc) {
        batches.close();
      }
    }

    private static void readFields(
        TypeDescription struct, ColumnVector[] fields, int index, ColumnTree columns, Row row) {
      for (int i = 0; i < fields.length; i++) {
        ColumnTree column = columns.field(struct.getFieldNames().get(i));
        if (column.isWanted()) {
          read(struct.getChildren().get(i), fields[i], index, column, row);
        }
      }
    }

    private static void read(
        TypeDescription type, ColumnVector vector, int index, ColumnTree column, Row row) {
      int at = vector.isRepeating ? 0 : index;
      if (!vector.noNulls && vector.isNull[at]) {
        return;
      }
      if (vector instanceof StructColumnVector struct) {
        readFields(type, struct.fields, at, column, row);
      } else if (vector instanceof ListColumnVector list) {
        for (int i = 0; i < list.lengths[at]; i++) {
          read(type.getChildren().get(0), list.child, (int) list.offsets[at] + i, column, row);
        }
      } else {
        add(type, vector, at, column.slot(), row);
      }
    }

    private static void add(TypeDescription type, ColumnVector vector, int at, int slot, Row row) {
      if (vector instanceof BytesColumnVector text) {
        row.add(slot, text.vector[at], text.start[at], text.length[at]);
      } else if (vector instanceof LongColumnVector numbers) {
        switch (type.getCategory()) {
          case BOOLEAN -> row.add(slot, Boolean.toString(numbers.vector[at] != 0));
          case DATE -> row.addDate(slot, numbers.vector[at]);
          default -> row.addNumber(slot, numbers.vector[at]);
        }
      } else if (vector instanceof TimestampColumnVector times) {
        row.addTimestamp(slot, times.getTime(at));
      } else if (vector instanceof DecimalColumnVector decimals) {
        row.addDecimal(slot, decimals.vector[at].getHiveDecimal().bigDecimalValue());
      } else if (type.getCategory() == TypeDescription.Category.FLOAT) {
        row.addFloat(slot, (float) ((DoubleColumnVector) vector).vector[at]);
      } else {
        row.addDouble(slot, ((DoubleColumnVector) vector).vector[at]);
      }
    }
  }
}
