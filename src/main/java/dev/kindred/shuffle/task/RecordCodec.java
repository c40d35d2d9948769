package dev.kindred.shuffle.task;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.types.Types;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Consumer;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.specific.SpecificRecord;
import org.apache.crunch.types.PType;

/**
 * The codec of records that are to be stored. Each entry is a frame that holds one record in Avro's
 * binary form, so it can be sorted and written without being decoded.
 */
public record RecordCodec<T extends SpecificRecord>(String name, Class<T> record)
    implements Codec<T> {
  @Override
  public PType<T> type() {
    return Types.records(record);
  }

  @Override
  public void decode(Cursor entries, Consumer<T> out) {
    var reader = new SpecificDatumReader<>(record);
    var frame = new Slice();
    BinaryDecoder in = null;
    try {
      while (entries.hasMore()) {
        entries.readFrame(frame);
        in = DecoderFactory.get().binaryDecoder(frame.array(), frame.from(), frame.length(), in);
        out.accept(reader.read(null, in));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
