package dev.kindred.io.source;

import dev.kindred.bytes.Cursor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.crunch.MapFn;
import org.apache.crunch.ReadableData;
import org.apache.crunch.impl.mr.plan.PlanningParameters;
import org.apache.crunch.io.impl.FileSourceImpl;
import org.apache.crunch.types.avro.Avros;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** A source whose splits were worked out beforehand, so that Hadoop never lists or globs a name. */
public final class SplitSource<S extends Split> extends FileSourceImpl<S> {
  private final List<S> splits;

  /** Each split is one record, and under MapReduce one map task. */
  public SplitSource(Class<S> type, List<S> splits) {
    super(
        new Path("/unused"),
        Avros.derivedImmutable(type, new FromBytes<>(type), new ToBytes<>(), Avros.bytes()),
        SplitInputFormat.class);
    this.splits = new ArrayList<>(splits);
  }

  /** The splits go in a file: in the configuration, every task would get all of them. */
  @Override
  public void configureSource(Job job, int inputId) throws IOException {
    Configuration conf = job.getConfiguration();
    var plan =
        new Path(
            conf.get(PlanningParameters.CRUNCH_WORKING_DIRECTORY), "splits-" + UUID.randomUUID());
    try (OutputStream out = plan.getFileSystem(conf).create(plan)) {
      out.write(SplitInputFormat.serialize(splits));
    }
    paths = List.of(plan);
    super.configureSource(job, inputId);
  }

  /** Crunch refuses to plan with a size of 0. */
  @Override
  public long getSize(Configuration conf) {
    return Math.max(splits.stream().mapToLong(Split::bytes).sum(), 1);
  }

  /** A checkpoint that depends on this source is never taken to be up to date. */
  @Override
  public long getLastModifiedAt(Configuration conf) {
    return Long.MAX_VALUE;
  }

  @Override
  public Iterable<S> read(Configuration conf) {
    return splits;
  }

  @Override
  public ReadableData<S> asReadable() {
    throw new UnsupportedOperationException("Splits are not read as side input.");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other;
  }

  @Override
  public int hashCode() {
    return System.identityHashCode(this);
  }

  @Override
  public String toString() {
    return "take a split";
  }

  private static final class FromBytes<S> extends MapFn<ByteBuffer, S> {
    private static final long serialVersionUID = 1;
    private final Class<S> type;

    FromBytes(Class<S> type) {
      this.type = type;
    }

    @Override
    public S map(ByteBuffer bytes) {
      var in = new ByteArrayInputStream(Cursor.of(bytes).copyRest());
      return type.cast(SplitInputFormat.deserialize(in));
    }
  }

  private static final class ToBytes<S> extends MapFn<S, ByteBuffer> {
    private static final long serialVersionUID = 1;

    @Override
    public ByteBuffer map(S split) {
      return ByteBuffer.wrap(SplitInputFormat.serialize(split));
    }
  }
}
