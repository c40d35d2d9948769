package dev.kindred.io.source;

import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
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

/** Hands a {@link SplitSource}'s splits to MapReduce. Its one input path is their file. */
public final class SplitInputFormat extends InputFormat<AvroWrapper<ByteBuffer>, NullWritable> {
  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    List<InputSplit> splits = new ArrayList<>();
    for (Path plan : FileInputFormat.getInputPaths(job)) {
      for (Object planned : (List<?>) deserialize(plan.getFileSystem(conf).open(plan))) {
        var split = (Split) planned;
        TokenCache.obtainTokensForNamenodes(
            job.getCredentials(), split.files().toArray(Path[]::new), conf);
        splits.add(new HadoopSplit(split, hosts(split, conf)));
      }
    }
    return splits;
  }

  @Override
  public RecordReader<AvroWrapper<ByteBuffer>, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new OneRecord();
  }

  static byte[] serialize(Object splits) {
    var bytes = new ByteArrayOutputStream();
    try (var out = new ObjectOutputStream(bytes)) {
      out.writeObject(splits);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  static Object deserialize(InputStream bytes) {
    try (var in = new ObjectInputStream(bytes)) {
      return in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException("The splits could not be read back.", e);
    }
  }

  private static String[] hosts(Split split, Configuration conf) throws IOException {
    Path file = split.files().get(0);
    if ("file".equals(file.toUri().getScheme())) {
      return new String[0];
    }
    BlockLocation[] blocks = file.getFileSystem(conf).getFileBlockLocations(file, split.start(), 1);
    return blocks.length == 0 ? new String[0] : blocks[0].getHosts();
  }

  /** A {@link Split}, as Hadoop sends it to a task. */
  public static final class HadoopSplit extends InputSplit implements Writable {
    private final BytesWritable serialized;
    private final String[] hosts;
    private final long length;

    /** For Hadoop, which then calls {@link #readFields}. */
    public HadoopSplit() {
      serialized = new BytesWritable();
      hosts = new String[0];
      length = 0;
    }

    HadoopSplit(Split split, String[] hosts) {
      serialized = new BytesWritable(serialize(split));
      this.hosts = hosts;
      length = split.bytes();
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

  /** Gives the split itself as the task's only record. */
  private static final class OneRecord extends RecordReader<AvroWrapper<ByteBuffer>, NullWritable> {
    private byte[] split;
    private int calls;

    @Override
    public void initialize(InputSplit given, TaskAttemptContext context) {
      split = ((HadoopSplit) given).serialized.copyBytes();
    }

    @Override
    public boolean nextKeyValue() {
      return calls++ == 0;
    }

    @Override
    public AvroWrapper<ByteBuffer> getCurrentKey() {
      return new AvroWrapper<>(ByteBuffer.wrap(split));
    }

    @Override
    public NullWritable getCurrentValue() {
      return NullWritable.get();
    }

    @Override
    public float getProgress() {
      return calls > 1 ? 1 : 0;
    }

    @Override
    public void close() {}
  }
}
