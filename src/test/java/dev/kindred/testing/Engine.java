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
import org.apache.crunch.PipelineResult;
import org.apache.crunch.impl.mem.MemPipeline;
import org.apache.hadoop.conf.Configuration;

/** Runs one test body in memory, or as real MapReduce jobs that combine and reuse records. */
public enum Engine {
  MEMORY,
  LOCAL_MAPREDUCE;

  /** Builds a pipeline, runs it, and returns copies of one collection's records. */
  public <T extends SpecificRecord> List<T> run(
      Map<String, String> settings, Function<Pipeline, PCollection<T>> build) {
    return runCounting(settings, build).records();
  }

  /** Some records, and the result of the run that made them. */
  public record Run<T>(List<T> records, PipelineResult result) {
    public long count(Enum<?> counter) {
      return result.getStageResults().stream()
          .mapToLong(stage -> stage.getCounterValue(counter))
          .sum();
    }
  }

  public <T extends SpecificRecord> Run<T> runCounting(
      Map<String, String> settings, Function<Pipeline, PCollection<T>> build) {
    MemPipeline.clearCounters();
    var conf = new Configuration(false);
    conf.set("mapreduce.task.io.sort.mb", "2");
    conf.set("crunch.disable.deep.copy", "false");
    settings.forEach(conf::set);
    try (var runner = new Runner(conf)) {
      Pipeline pipeline = runner.pipeline(0, this == MEMORY);
      Iterable<T> records = build.apply(pipeline).materialize();
      PipelineResult result = runner.run(pipeline, new Progress(null, false));
      List<T> copies = new ArrayList<>();
      records.forEach(
          record -> copies.add(SpecificData.get().deepCopy(record.getSchema(), record)));
      return new Run<>(copies, result);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
