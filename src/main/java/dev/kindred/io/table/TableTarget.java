package dev.kindred.io.table;

import dev.kindred.io.fs.Place;
import dev.kindred.io.part.PartFormat;
import dev.kindred.model.Block;
import dev.kindred.model.KindredException;
import dev.kindred.shuffle.task.Failures;
import java.io.IOException;
import org.apache.avro.mapred.AvroWrapper;
import org.apache.crunch.impl.mr.plan.PlanningParameters;
import org.apache.crunch.io.SequentialFileNamingScheme;
import org.apache.crunch.io.impl.FileTargetImpl;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/**
 * The Crunch target for a last stage's blocks. Each task attempt writes a folder of its own, which
 * Hadoop commits; then the files of all the folders move to the target under their own names.
 */
public final class TableTarget extends FileTargetImpl {
  private static final String FORMAT = "kindred.part.format";

  public TableTarget(Place folder, PartFormat format) {
    super(folder.path(), Output.class, SequentialFileNamingScheme.getInstance());
    outputConf(FORMAT, format.name());
  }

  /**
   * Unlike Crunch's own, this fails if a file cannot be moved, and does not mark the folder whole.
   */
  @Override
  public void handleOutputs(Configuration conf, Path workingPath, int index) throws IOException {
    Place committed = Place.of(workingPath, conf);
    Place target = Place.of(path, conf);
    for (FileStatus task : committed.list()) {
      if (task.getPath()
          .getName()
          .startsWith(PlanningParameters.MULTI_OUTPUT_PREFIX + index + "-")) {
        Place folder = committed.at(task.getPath());
        for (String file : folder.files()) {
          folder.child(file).moveTo(target.child(file));
        }
      }
    }
  }

  @Override
  public String toString() {
    return "write part files";
  }

  /** Runs a {@link TableWriter} in each task. */
  public static final class Output extends FileOutputFormat<AvroWrapper<Block>, NullWritable> {
    @Override
    public RecordWriter<AvroWrapper<Block>, NullWritable> getRecordWriter(TaskAttemptContext task)
        throws IOException {
      Configuration conf = task.getConfiguration();
      Place folder = Place.of(getDefaultWorkFile(task, ""), conf);
      var writer = new TableWriter(folder, PartFormat.valueOf(conf.get(FORMAT)));
      return new RecordWriter<>() {
        @Override
        public void write(AvroWrapper<Block> block, NullWritable nothing) throws IOException {
          try {
            writer.write(block.datum());
          } catch (KindredException e) {
            throw Failures.record(conf, e);
          }
        }

        @Override
        public void close(TaskAttemptContext unused) throws IOException {
          writer.close();
        }
      };
    }
  }
}
