package dev.kindred.io.source;

import static java.util.Objects.requireNonNull;

import dev.kindred.model.Block;
import dev.kindred.model.KindredException;
import dev.kindred.shuffle.Failures;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.mapred.AvroWrapper;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.security.TokenCache;
import org.jspecify.annotations.Nullable;

/** Hands a {@link BlockSource}'s splits to MapReduce. Its one input path is their file. */
public final class BlockInputFormat extends InputFormat<AvroWrapper<Block>, NullWritable> {
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    List<InputSplit> splits = new ArrayList<>();
    for (Path plan : FileInputFormat.getInputPaths(job)) {
      for (Object planned : (List<?>) deserialize(plan.getFileSystem(conf).open(plan))) {
        var split = (BlockSplit) planned;
        TokenCache.obtainTokensForNamenodes(
            job.getCredentials(), split.files().toArray(Path[]::new), conf);
        splits.add(new Split(split, hosts(split, conf)));
      }
    }
    return splits;
  }

  @Override
  public RecordReader<AvroWrapper<Block>, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new Reader();
  }

  private static String[] hosts(BlockSplit split, Configuration conf) throws IOException {
    Path file = split.files().get(0);
    if ("file".equals(file.toUri().getScheme())) {
      return new String[0];
    }
    BlockLocation[] blocks = file.getFileSystem(conf).getFileBlockLocations(file, split.start(), 1);
    return blocks.length == 0 ? new String[0] : blocks[0].getHosts();
  }

  private static Object deserialize(InputStream bytes) throws IOException {
    try (var in = new ObjectInputStream(bytes)) {
      return in.readObject();
    } catch (ClassNotFoundException e) {
      throw new IOException(e);
    }
  }

  /** A {@link BlockSplit}, as Hadoop sends it to a task. */
  public static final class Split extends InputSplit implements Writable {
    private final BytesWritable serialized = new BytesWritable();
    private final String[] hosts;
    private final long length;

    /** For Hadoop, which then calls {@link #readFields}. */
    public Split() {
      hosts = new String[0];
      length = 0;
    }

    Split(BlockSplit split, String[] hosts) throws IOException {
      this.hosts = hosts;
      length = split.bytes();
      var bytes = new ByteArrayOutputStream();
      try (var out = new ObjectOutputStream(bytes)) {
        out.writeObject(split);
      }
      serialized.set(bytes.toByteArray(), 0, bytes.size());
    }

    @Override
    public long getLength() {
      return length;
    }

    @Override
    public String[] getLocations() {
      return hosts.clone();
    }

    @Override
    public void write(DataOutput out) throws IOException {
      serialized.write(out);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      serialized.readFields(in);
    }
  }

  private static final class Reader extends RecordReader<AvroWrapper<Block>, NullWritable> {
    private Configuration conf;
    private @Nullable BlockStream stream;
    private @Nullable Block block;

    @Override
    public void initialize(InputSplit split, TaskAttemptContext context) throws IOException {
      var bytes = new ByteArrayInputStream(((Split) split).serialized.copyBytes());
      conf = context.getConfiguration();
      stream = ((BlockSplit) deserialize(bytes)).open(conf);
    }

    @Override
    public boolean nextKeyValue() throws IOException {
      try {
        block = requireNonNull(stream).next();
      } catch (KindredException e) {
        throw Failures.record(conf, e);
      }
      return block != null;
    }

    @Override
    public AvroWrapper<Block> getCurrentKey() {
      return new AvroWrapper<>(block);
    }

    @Override
    public NullWritable getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() {
      return stream == null ? 0 : stream.progress();
    }

    @Override
    public void close() throws IOException {
      if (stream != null) {
        stream.close();
      }
    }
  }
}
