package dev.kindred.testing;

import dev.kindred.run.Progress;
import dev.kindred.run.Runner;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pipeline;
import org.apache.hadoop.conf.Configuration;

/** Runs one test body in memory, or as real MapReduce jobs that combine and reuse records. */
public enum Engine {
  MEMORY,
  LOCAL_MAPREDUCE;

  /** Builds a pipeline, runs it, and returns copies of one collection's records. */
  public <T extends SpecificRecord> List<T> run(
      Map<String, String> settings, Function<Pipeline, PCollection<T>> build) {
    var conf = new Configuration(false);
    conf.set("mapreduce.task.io.sort.mb", "2");
    conf.set("crunch.disable.deep.copy", "false");
    settings.forEach(conf::set);
    try (var runner = new Runner(conf)) {
      Pipeline pipeline = runner.pipeline(0, this == MEMORY);
      Iterable<T> records = build.apply(pipeline).materialize();
      runner.run(pipeline, new Progress(null, false));
      List<T> copies = new ArrayList<>();
      records.forEach(
          record -> copies.add(SpecificData.get().deepCopy(record.getSchema(), record)));
      return copies;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
