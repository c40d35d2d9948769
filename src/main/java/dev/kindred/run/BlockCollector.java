package dev.kindred.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.avro.mapred.AvroKey;
import org.apache.avro.mapred.AvroValue;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.DataOutputBuffer;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.IFile;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Takes a local mapper's blocks, in place of Hadoop's sort buffer. It writes sorted runs as that
 * does, but leaves it to {@link DirectShuffle} to merge them. So a small buffer serves a mapper of
 * any size, where Hadoop's must hold all of the output or else write it twice.
 */
public final class BlockCollector
    implements MapOutputCollector<AvroKey<Integer>, AvroValue<Object>> {
  /** Sets how many bytes a mapper collects before it writes them. */
  static final String RUN_BYTES = "kindred.run.bytes";

  private static final int ROOM_FOR_THE_LAST_BLOCK = 256 << 10;

  /** Where a key and its block lie in the buffer. */
  private record Held(int key, int start, int valueStart, int end) {}

  private final List<List<Held>> byReducer = new ArrayList<>();
  private JobConf conf;
  private int runBytes;
  private DataOutputBuffer buffer;
  private Serializer<Object> keys;
  private Serializer<Object> values;
  private Path folder;
  private int runs;

  /** Says whether a job's mappers use this class. */
  static boolean serves(JobConf job) {
    return BlockCollector.class
        .getName()
        .equals(job.get(MRJobConfig.MAP_OUTPUT_COLLECTOR_CLASS_ATTR));
  }

  /** Returns the folder in which a mapper leaves one reducer's runs. */
  static Path runsOf(MapOutputFile mapper, int reducer) throws IOException {
    return mapper.getOutputFile().suffix("/" + reducer);
  }

  @Override
  public void init(Context task) throws IOException {
    conf = task.getJobConf();
    runBytes = conf.getInt(RUN_BYTES, 0);
    buffer = new DataOutputBuffer(runBytes + ROOM_FOR_THE_LAST_BLOCK);
    keys = serializer(conf.getMapOutputKeyClass());
    values = serializer(conf.getMapOutputValueClass());
    while (byReducer.size() < conf.getNumReduceTasks()) {
      byReducer.add(new ArrayList<>());
    }
    folder = task.getMapTask().getMapOutputFile().getOutputFileForWrite(runBytes);
  }

  @Override
  public void collect(AvroKey<Integer> key, AvroValue<Object> block, int reducer)
      throws IOException {
    int start = buffer.getLength();
    keys.serialize(key);
    int valueStart = buffer.getLength();
    values.serialize(block);
    byReducer.get(reducer).add(new Held(key.datum(), start, valueStart, buffer.getLength()));
    if (buffer.getLength() >= runBytes) {
      flush();
    }
  }

  @Override
  public void flush() throws IOException {
    for (int reducer = 0; reducer < byReducer.size(); reducer++) {
      List<Held> blocks = byReducer.get(reducer);
      if (runs == 0 || !blocks.isEmpty()) { // A reducer needs at least one file.
        write(blocks, folder.suffix("/" + reducer + "/" + runs));
        blocks.clear();
      }
    }
    buffer.reset();
    runs++;
  }

  @Override
  public void close() {}

  private void write(List<Held> blocks, Path file) throws IOException {
    blocks.sort(Comparator.comparingInt(Held::key));
    var key = new DataInputBuffer();
    var value = new DataInputBuffer();
    try (FSDataOutputStream out = FileSystem.getLocal(conf).getRaw().create(file)) {
      var run = new IFile.Writer<>(conf, out, null, null, null, null);
      for (Held block : blocks) {
        key.reset(buffer.getData(), block.start, block.valueStart - block.start);
        value.reset(buffer.getData(), block.valueStart, block.end - block.valueStart);
        run.append(key, value);
      }
      run.close();
    }
  }

  @SuppressWarnings("unchecked") // JobConf knows the job's types only as Class<?>.
  private Serializer<Object> serializer(Class<?> type) throws IOException {
    Serializer<Object> serializer =
        new SerializationFactory(conf).getSerializer((Class<Object>) type);
    serializer.open(buffer);
    return serializer;
  }
}
