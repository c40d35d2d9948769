package dev.kindred.io.format.binary;

import dev.kindred.io.row.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Turns one column of one row group into cells. */
final class ParquetColumn {
  private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

  private final ColumnReader values;
  private final PrimitiveTypeName type;
  private final @Nullable LogicalTypeAnnotation meaning;
  private final int presentLevel;
  private final boolean unsigned;

  ParquetColumn(ColumnReader values) {
    this.values = values;
    type = values.getDescriptor().getPrimitiveType().getPrimitiveTypeName();
    meaning = values.getDescriptor().getPrimitiveType().getLogicalTypeAnnotation();
    presentLevel = values.getDescriptor().getMaxDefinitionLevel();
    unsigned = meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned();
  }

  /** Reads the next row's value, or all of its values if the column is in a list. */
  void readCell(int slot, Row row) {
    do {
      if (values.getCurrentDefinitionLevel() == presentLevel) {
        addValue(slot, row);
      }
      values.consume();
    } while (values.getCurrentRepetitionLevel() != 0); // It is 0 after the last value too.
  }

  private void addValue(int slot, Row row) {
    switch (type) {
      case BINARY, FIXED_LEN_BYTE_ARRAY -> addBytes(values.getBinary(), slot, row);
      case INT64 -> addNumber(values.getLong(), slot, row);
      case INT32 -> addNumber(values.getInteger() & (unsigned ? 0xffffffffL : -1L), slot, row);
      case INT96 -> row.addTimestamp(slot, millisOf(values.getBinary()));
      case BOOLEAN -> row.add(slot, Boolean.toString(values.getBoolean()));
      case FLOAT -> row.addFloat(slot, values.getFloat());
      case DOUBLE -> row.addDouble(slot, values.getDouble());
    }
  }

  private void addBytes(Binary value, int slot, Row row) {
    ByteBuffer bytes = value.toByteBuffer();
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      row.addDecimal(slot, new BigDecimal(new BigInteger(value.getBytes()), decimal.getScale()));
    } else if (meaning instanceof UUIDLogicalTypeAnnotation) {
      row.add(
          slot, new UUID(bytes.order(ByteOrder.BIG_ENDIAN).getLong(), bytes.getLong()).toString());
    } else if (bytes.hasArray()) {
      row.add(slot, bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    } else {
      row.add(slot, value.getBytes(), 0, value.length());
    }
  }

  private void addNumber(long value, int slot, Row row) {
    if (meaning instanceof TimestampLogicalTypeAnnotation timestamp) {
      long perMilli =
          switch (timestamp.getUnit()) {
            case MILLIS -> 1;
            case MICROS -> 1_000;
            case NANOS -> 1_000_000;
          };
      row.addTimestamp(slot, Math.floorDiv(value, perMilli));
    } else if (meaning instanceof DateLogicalTypeAnnotation) {
      row.addDate(slot, value);
    } else if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      row.addDecimal(slot, BigDecimal.valueOf(value, decimal.getScale()));
    } else if (unsigned && value < 0) {
      row.add(slot, Long.toUnsignedString(value));
    } else {
      row.addNumber(slot, value);
    }
  }

  /** Hive and Spark write a timestamp as the nanoseconds of its day, and then its Julian day. */
  private static long millisOf(Binary int96) {
    ByteBuffer bytes = int96.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    long millisOfDay = TimeUnit.NANOSECONDS.toMillis(bytes.getLong());
    return TimeUnit.DAYS.toMillis(bytes.getInt() - JULIAN_DAY_OF_EPOCH) + millisOfDay;
  }
}
