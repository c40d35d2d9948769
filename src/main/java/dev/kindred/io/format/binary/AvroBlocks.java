package dev.kindred.io.format.binary;

import dev.kindred.bytes.Cursor;
import dev.kindred.io.fs.Place;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The decompressed blocks of an Avro file. Unlike Avro's reader, it fails on a file that is cut.
 */
public final class AvroBlocks implements Closeable {
  private static final int SMALLEST_BLOCK = 2 + DataFileConstants.SYNC_SIZE;

  private final DataFileReader<Object> reader;
  private final long end;
  private long blockStart;
  private long records;

  /** Opens the blocks whose sync marker begins in {@code [start, end)}. */
  public AvroBlocks(Place file, long fileLength, long start, long end) throws IOException {
    this.end = end;
    FSDataInputStream in = file.open();
    try {
      reader = new DataFileReader<>(new Input(in, fileLength), new GenericDatumReader<>());
      if (start > 0) {
        reader.sync(start);
      }
    } catch (IOException | RuntimeException e) {
      in.close();
      throw e;
    }
  }

  public Schema schema() {
    return reader.getSchema();
  }

  /** Moves to a position that Avro's writer returned from {@code sync()}. */
  public void seek(long position) throws IOException {
    reader.seek(position);
  }

  /** Returns the next block's records, end to end, or null. They last until the next call. */
  public @Nullable Cursor next() throws IOException {
    while (!reader.pastSync(end)) {
      blockStart = reader.previousSync();
      if (reader.hasNext()) {
        records = reader.getBlockCount();
        return Cursor.of(reader.nextBlock());
      }
      // Avro answers the same for a block of no records, which is whole, as for one that is cut.
      reader.sync(blockStart);
      if (reader.getBlockCount() != 0 || reader.previousSync() - blockStart < SMALLEST_BLOCK) {
        throw new EOFException("it ends inside a block");
      }
    }
    return null;
  }

  /** Returns the number of records in the last block. */
  long records() {
    return records;
  }

  /** Returns the offset of the last block. */
  public long blockStart() {
    return blockStart;
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  private record Input(FSDataInputStream in, long length) implements SeekableInput {
    @Override
    public void seek(long position) throws IOException {
      in.seek(position);
    }

    @Override
    public long tell() throws IOException {
      return in.getPos();
    }

    @Override
    public int read(byte[] into, int offset, int count) throws IOException {
      return in.read(into, offset, count);
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
