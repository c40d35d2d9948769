package dev.kindred.io.table;

import dev.kindred.io.format.AvroBlocks;
import dev.kindred.io.fs.Place;
import dev.kindred.kernel.Cursor;
import dev.kindred.kernel.Slice;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.jspecify.annotations.Nullable;

/** A part as an Avro file, compressed with Snappy. A mark is a sync position. */
final class AvroPart {
  /** Above any table's block size, so that blocks end at marks. */
  private static final int SYNC_INTERVAL = 256 << 10;

  private AvroPart() {}

  static PartFormat.Writer create(Place file, Schema schema) throws IOException {
    var avro = new DataFileWriter<>(new GenericDatumWriter<>(schema));
    avro.setCodec(CodecFactory.snappyCodec()).setSyncInterval(SYNC_INTERVAL);
    avro.setMeta("kindred.format.version", Summary.FORMAT_VERSION);
    return new Out(avro.create(schema, file.create()));
  }

  static PartFormat.Reader open(Place file) throws IOException {
    long length = file.status().getLen();
    return new In(new AvroBlocks(file, length, 0, length));
  }

  private record Out(DataFileWriter<Object> avro) implements PartFormat.Writer {
    @Override
    public void write(Slice record) throws IOException {
      avro.appendEncoded(ByteBuffer.wrap(record.array(), record.from(), record.length()));
    }

    @Override
    public long mark() throws IOException {
      return avro.sync();
    }

    @Override
    public void close() throws IOException {
      avro.close();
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
