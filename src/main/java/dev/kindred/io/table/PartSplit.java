package dev.kindred.io.table;

import dev.kindred.io.fs.Faults;
import dev.kindred.io.fs.Place;
import dev.kindred.io.part.PartFormat;
import dev.kindred.io.source.Split;
import dev.kindred.model.KindredException;
import dev.kindred.model.Ranking;
import dev.kindred.ranking.RankingDecoder;
import dev.kindred.ranking.RankingPart;
import dev.kindred.shuffle.task.Failures;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** One part of a result's rankings, as a map task's input. */
record PartSplit(Path file, long bytes, PartFormat format) implements Split, RankingPart {
  @Override
  public void forEach(Configuration conf, Consumer<RankingDecoder> reader) {
    var ranking = new RankingDecoder();
    try (var part =
        new PartCursor(Place.of(file.getParent(), conf), file.getName(), Table.RANKINGS, format)) {
      while (part.hasRecord()) {
        reader.accept(ranking.begin(part.records()));
      }
    } catch (IOException | KindredException e) {
      throw Failures.record(conf, Faults.unreadable(file.toString(), e));
    }
  }

  @Override
  public List<Path> files() {
    return List.of(file);
  }

  @Override
  public long start() {
    return 0;
  }

  /** Reads parts as records. */
  static final class ReadFn extends DoFn<PartSplit, Ranking> {
    private static final long serialVersionUID = 1;

    @Override
    public void process(PartSplit part, Emitter<Ranking> out) {
      part.forEach(getConfiguration(), ranking -> out.emit(ranking.toRecord()));
    }
  }
}
