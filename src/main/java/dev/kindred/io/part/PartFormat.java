package dev.kindred.io.part;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Place;
import dev.kindred.model.Labels;
import java.io.Closeable;
import java.io.IOException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** How a result's part files are written. Records go in and come out in Avro's binary form. */
public enum PartFormat {
  AVRO(".avro"),
  PARQUET(".parquet"),
  /** Hive's default text. */
  HIVE("");

  /** The version of a part's own layout, which its metadata records. */
  static final int VERSION = 1;

  /** How much a reader gathers for one call, where the format has no blocks of its own. */
  static final int BATCH_BYTES = 128 << 10;

  private final String suffix;

  PartFormat(String suffix) {
    this.suffix = suffix;
  }

  /** Writes one part. */
  public interface Writer extends Closeable {
    void write(Slice record) throws IOException;

    /** Returns a position from which a reader will find the next record. */
    long mark() throws IOException;
  }

  /** Reads one part. */
  public interface Reader extends Closeable {
    /** Returns some whole records, end to end, or null. They last until the next call. */
    @Nullable Cursor next() throws IOException;

    /** Moves forward to a mark, or to somewhere before it that has not been read yet. */
    void seek(long mark) throws IOException;
  }

  public String suffix() {
    return suffix;
  }

  /** Only Avro can hold other records than rankings. */
  public Writer create(Place file, Schema schema) throws IOException {
    return switch (this) {
      case AVRO -> AvroPart.create(file, schema);
      case PARQUET -> new ParquetPartWriter(file);
      case HIVE -> new HivePartWriter(file);
    };
  }

  public Reader open(Place part) throws IOException {
    Place file = Checksums.verifying(part);
    return switch (this) {
      case AVRO -> AvroPart.open(file);
      case PARQUET -> new ParquetPartReader(file);
      case HIVE -> new HivePartReader(file);
    };
  }

  @Override
  public String toString() {
    return Labels.option(this);
  }
}
