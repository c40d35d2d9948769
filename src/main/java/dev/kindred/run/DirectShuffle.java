package dev.kindred.run;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.mapred.IndexRecord;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapOutputFile;
import org.apache.hadoop.mapred.Merger;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.mapred.ShuffleConsumerPlugin;
import org.apache.hadoop.mapred.SpillRecord;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskType;

/**
 * Has Hadoop merge a reducer's input straight from the mappers' files. Its usual shuffle first
 * copies them, as if over a network, into most of the heap.
 */
public final class DirectShuffle<K, V> implements ShuffleConsumerPlugin<K, V> {
  private Context<K, V> context;

  @Override
  public void init(Context<K, V> reduceTask) {
    context = reduceTask;
  }

  @Override
  @SuppressWarnings("unchecked") // JobConf knows the job's types only as Class<?>.
  public RawKeyValueIterator run() throws IOException {
    JobConf conf = context.getJobConf();
    FileSystem files = ((LocalFileSystem) context.getLocalFS()).getRaw();
    int reducer = context.getReduceId().getTaskID().getId();
    if (reducer == 0) {
      Leftovers.afterMappers(conf);
    }
    List<Merger.Segment<K, V>> segments = new ArrayList<>();
    for (MapOutputFile mapper : List.copyOf(context.getLocalMapFiles().values())) {
      if (BlockCollector.serves(conf)) {
        for (FileStatus run : files.listStatus(BlockCollector.runsOf(mapper, reducer))) {
          segments.add(new Merger.Segment<>(conf, files, run.getPath(), null, false));
        }
      } else {
        Path all = mapper.getOutputFile();
        IndexRecord ours = new SpillRecord(all.suffix(".index"), conf).getIndex(reducer);
        segments.add(
            new Merger.Segment<>(
                conf, files, all, ours.startOffset, ours.partLength, context.getCodec(), true));
      }
    }
    context.getCopyPhase().complete();
    return Merger.merge(
        conf,
        files,
        (Class<K>) conf.getMapOutputKeyClass(),
        (Class<V>) conf.getMapOutputValueClass(),
        context.getCodec(),
        segments,
        conf.getInt(MRJobConfig.IO_SORT_FACTOR, MRJobConfig.DEFAULT_IO_SORT_FACTOR),
        new Path(context.getReduceId().toString()),
        (RawComparator<K>) conf.getOutputKeyComparator(),
        context.getReporter(),
        false,
        null,
        context.getSpilledRecordsCounter(),
        context.getMergePhase(),
        TaskType.REDUCE);
  }

  @Override
  public void close() {}
}
