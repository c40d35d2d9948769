package dev.kindred.io.part;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.format.binary.AvroBlocks;
import dev.kindred.io.fs.Place;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/**
 * A part as an Avro file. A mark is a sync position.
 *
 * <p>It is compressed with Snappy, unless that fails to halve its first block. Random ids hardly
 * shrink, and trying takes a third of a run.
 */
final class AvroPart {
  /** Above any table's block size, so that blocks end at marks. */
  private static final int SYNC_INTERVAL = 256 << 10;

  private AvroPart() {}

  static PartFormat.Writer create(Place file, Schema schema) {
    return new Out(file, schema);
  }

  static PartFormat.Reader open(Place file) throws IOException {
    long length = file.status().getLen();
    return new In(new AvroBlocks(file, length, 0, length));
  }

  private static final class Out implements PartFormat.Writer {
    private final Place file;
    private final Schema schema;

    // The header names the codec, so the first block's records wait here until it is chosen.
    private final Bytes first = new Bytes();
    private @Nullable DataFileWriter<Object> avro;

    Out(Place file, Schema schema) {
      this.file = file;
      this.schema = schema;
    }

    @Override
    public void write(Slice record) throws IOException {
      if (avro == null) {
        first.putString(record);
      } else {
        avro.appendEncoded(ByteBuffer.wrap(record.array(), record.from(), record.length()));
      }
    }

    @Override
    public long mark() throws IOException {
      return (avro != null ? avro : begin(halvesInSize(first))).sync();
    }

    @Override
    public void close() throws IOException {
      (avro != null ? avro : begin(true)).close();
    }

    private DataFileWriter<Object> begin(boolean compressed) throws IOException {
      avro = new DataFileWriter<>(new GenericDatumWriter<>(schema));
      avro.setCodec(compressed ? CodecFactory.snappyCodec() : CodecFactory.nullCodec())
          .setSyncInterval(SYNC_INTERVAL)
          .setMeta("kindred.format.version", PartFormat.VERSION)
          .create(schema, Checksums.create(file));
      var record = new Slice();
      for (Cursor waiting = new Cursor().set(first.view(0, record)); waiting.hasMore(); ) {
        write(waiting.readString(record));
      }
      return avro;
    }

    private static boolean halvesInSize(Bytes block) throws IOException {
      return 2L * Snappy.rawCompress(block.array(), block.size()).length <= block.size();
    }
  }

  private record In(AvroBlocks blocks) implements PartFormat.Reader {
    @Override
    public @Nullable Cursor next() throws IOException {
      return blocks.next();
    }

    @Override
    public void seek(long mark) throws IOException {
      if (mark > blocks.blockStart()) {
        blocks.seek(mark);
      }
    }

    @Override
    public void close() throws IOException {
      blocks.close();
    }
  }
}
