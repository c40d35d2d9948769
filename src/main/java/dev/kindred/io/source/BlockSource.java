package dev.kindred.io.source;

import com.google.common.collect.AbstractIterator;
import dev.kindred.model.Block;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.UUID;
import org.apache.crunch.ReadableData;
import org.apache.crunch.impl.mr.plan.PlanningParameters;
import org.apache.crunch.io.impl.FileSourceImpl;
import org.apache.crunch.types.avro.Avros;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/** A source whose splits were worked out beforehand, so that Hadoop never lists or globs a name. */
public final class BlockSource extends FileSourceImpl<Block> {
  private final String name;
  private final List<BlockSplit> splits;

  public BlockSource(String name, List<? extends BlockSplit> splits) {
    super(new Path("/unused"), Avros.specifics(Block.class), BlockInputFormat.class);
    this.name = name;
    this.splits = new ArrayList<>(splits);
  }

  /** The splits go in a file: in the configuration, every task would get all of them. */
  @Override
  public void configureSource(Job job, int inputId) throws IOException {
    Configuration conf = job.getConfiguration();
    var plan =
        new Path(
            conf.get(PlanningParameters.CRUNCH_WORKING_DIRECTORY), "splits-" + UUID.randomUUID());
    try (var out = new ObjectOutputStream(plan.getFileSystem(conf).create(plan))) {
      out.writeObject(splits);
    }
    paths = List.of(plan);
    super.configureSource(job, inputId);
  }

  /** Crunch refuses to plan with a size of 0. */
  @Override
  public long getSize(Configuration conf) {
    return Math.max(splits.stream().mapToLong(BlockSplit::bytes).sum(), 1);
  }

  /** A checkpoint that depends on this source is never taken to be up to date. */
  @Override
  public long getLastModifiedAt(Configuration conf) {
    return Long.MAX_VALUE;
  }

  @Override
  public Iterable<Block> read(Configuration conf) {
    return () -> new InOrder(splits.iterator(), conf);
  }

  @Override
  public ReadableData<Block> asReadable() {
    throw new UnsupportedOperationException("Blocks are not read as side input.");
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
    return name;
  }

  private static final class InOrder extends AbstractIterator<Block> {
    private final Iterator<BlockSplit> splits;
    private final Configuration conf;
    private @Nullable BlockStream stream;

    InOrder(Iterator<BlockSplit> splits, Configuration conf) {
      this.splits = splits;
      this.conf = conf;
    }

    @Override
    protected @Nullable Block computeNext() {
      try {
        while (stream != null || splits.hasNext()) {
          stream = stream == null ? splits.next().open(conf) : stream;
          Block block = stream.next();
          if (block != null) {
            return block;
          }
          stream.close();
          stream = null;
        }
        return endOfData();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
