package dev.kindred.io.format.binary;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.bytes.Words;
import dev.kindred.io.row.ColumnTree;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Survey;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/** An Avro file of any schema. Wanted values are copied from its blocks, with no record built. */
public record AvroFormat() implements Format {
  private static final int DEEPEST_COLUMN = 6;

  public Survey survey(Extent file) throws IOException {
    try (AvroBlocks blocks = blocks(file)) {
      Set<String> columns = new LinkedHashSet<>();
      addColumns(blocks.schema(), new ArrayList<>(), columns);
      return Survey.declared(this, List.copyOf(columns));
    }
  }

  @Override
  public String name() {
    return "Avro";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    extent.checkUnchanged();
    return new Records(extent, blocks(extent), ColumnTree.of(wanted));
  }

  @Override
  public double density() {
    return 2;
  }

  private static AvroBlocks blocks(Extent extent) throws IOException {
    return new AvroBlocks(extent.file(), extent.fileLength(), extent.start(), extent.end());
  }

  private static void addColumns(Schema schema, List<String> path, Set<String> columns) {
    switch (schema.getType()) {
      case RECORD -> {
        for (Schema.Field field :
            path.size() < DEEPEST_COLUMN ? schema.getFields() : List.<Schema.Field>of()) {
          path.add(field.name());
          addColumns(field.schema(), path, columns);
          path.remove(path.size() - 1);
        }
      }
      case UNION -> schema.getTypes().forEach(branch -> addColumns(branch, path, columns));
      case ARRAY -> addColumns(schema.getElementType(), path, columns);
      case MAP, NULL -> {}
      default -> columns.add(String.join(".", path));
    }
  }

  private static final class Records implements RowReader {
    private final Extent extent;
    private final AvroBlocks blocks;
    private final ColumnTree columns;
    private final Slice bytes = new Slice();
    private Cursor in = new Cursor();
    private long left;

    Records(Extent extent, AvroBlocks blocks, ColumnTree columns) {
      this.extent = extent;
      this.blocks = blocks;
      this.columns = columns;
    }

    @Override
    public boolean next(Row row) throws IOException {
      if (left == 0) {
        Cursor block = blocks.next();
        if (block == null) {
          return false;
        }
        in = block;
        left = blocks.records();
        extent.reached(blocks.blockStart());
      }
      row.clear();
      int start = in.position();
      read(blocks.schema(), columns, row);
      if (--left == 0 ? !in.isAtEnd() : !in.hasMore()) {
        throw new IOException("the block at byte %d is corrupt".formatted(blocks.blockStart()));
      }
      if (in.position() - start > Row.LARGEST) {
        row.setFault(Row.TOO_LARGE);
      }
      return true;
    }

    @Override
    public String position() {
      return "record %d of the block at byte %d"
          .formatted(blocks.records() - left, blocks.blockStart());
    }

    @Override
    public void close() throws IOException {
      blocks.close();
    }

    private void read(Schema declared, ColumnTree column, Row row) {
      Schema schema = declared.isUnion() ? declared.getTypes().get(in.readInt()) : declared;
      switch (schema.getType()) {
        case RECORD -> {
          List<Schema.Field> fields = schema.getFields();
          for (int i = 0; i < fields.size(); i++) {
            read(fields.get(i).schema(), column.field(fields.get(i).name()), row);
          }
        }
        case ARRAY, MAP -> readItems(schema, column, row);
        case STRING, BYTES -> addBytes(in.readString(bytes), schema, column.slot(), row);
        case FIXED -> addBytes(take(schema.getFixedSize()), schema, column.slot(), row);
        case INT, LONG -> addNumber(in.readNumber(), schema, column.slot(), row);
        case NULL, UNION -> {}
        default -> readOther(schema, column.slot(), row);
      }
    }

    private void readItems(Schema schema, ColumnTree column, Row row) {
      for (long count = in.readNumber(); count != 0; count = in.readNumber()) {
        if (count < 0) {
          in.readNumber(); // A negative count is followed by a size in bytes.
        }
        for (long i = Math.abs(count); i > 0 && in.hasMore(); i--) {
          if (schema.getType() == Schema.Type.MAP) {
            in.skipString(); // No column lies inside a map.
            read(schema.getValueType(), ColumnTree.UNWANTED, row);
          } else {
            read(schema.getElementType(), column, row);
          }
        }
      }
    }

    private void readOther(Schema schema, int slot, Row row) {
      if (schema.getType() == Schema.Type.FLOAT || schema.getType() == Schema.Type.DOUBLE) {
        Slice bits = take(schema.getType() == Schema.Type.FLOAT ? Float.BYTES : Double.BYTES);
        long word = Words.head(bits.array(), bits.from(), bits.length());
        if (slot >= 0 && bits.length() == Float.BYTES) {
          row.addFloat(slot, Float.intBitsToFloat((int) word));
        } else if (slot >= 0) {
          row.addDouble(slot, Double.longBitsToDouble(word));
        }
        return;
      }
      int index = in.readInt(); // A boolean's byte, 0 or 1, reads as 0 or -1.
      if (slot >= 0) {
        boolean isEnum = schema.getType() == Schema.Type.ENUM;
        row.add(slot, isEnum ? schema.getEnumSymbols().get(index) : Boolean.toString(index != 0));
      }
    }

    private Slice take(int length) {
      in.skip(length);
      return bytes.set(in.array(), in.position() - length, length);
    }

    private static void addBytes(Slice value, Schema schema, int slot, Row row) {
      if (slot >= 0 && schema.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
        row.addDecimal(slot, new BigDecimal(new BigInteger(value.copy()), decimal.getScale()));
      } else if (slot >= 0) {
        row.add(slot, value.array(), value.from(), value.length());
      }
    }

    private static void addNumber(long value, Schema schema, int slot, Row row) {
      LogicalType type = schema.getLogicalType();
      if (slot < 0) {
        return;
      }
      switch (type == null ? "" : type.getName()) {
        case "date" -> row.addDate(slot, value);
        case "timestamp-millis", "local-timestamp-millis" -> row.addTimestamp(slot, value);
        case "timestamp-micros", "local-timestamp-micros" ->
            row.addTimestamp(slot, Math.floorDiv(value, 1000));
        default -> row.addNumber(slot, value);
      }
    }
  }
}
