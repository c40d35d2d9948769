package dev.kindred.io.table;

import dev.kindred.bytes.Cursor;
import dev.kindred.io.fs.Faults;
import dev.kindred.io.fs.Place;
import dev.kindred.io.source.BlockSplit;
import dev.kindred.io.source.BlockStream;
import dev.kindred.model.Block;
import dev.kindred.model.Ranking;
import dev.kindred.rank.RankingDecoder;
import dev.kindred.shuffle.Lane;
import java.io.IOException;
import java.util.List;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One part of a result's rankings, as a map task's input. */
record PartSplit(Path file, long bytes, PartFormat format) implements BlockSplit {
  @Override
  public BlockStream open(Configuration conf) throws IOException {
    Place place = Place.of(file, conf);
    PartFormat.Reader reader = format.open(place);
    return new BlockStream() {
      @Override
      public @Nullable Block next() {
        try {
          Cursor records = reader.next();
          return records == null
              ? null
              : new Block(Lane.STORED_RANKINGS.ordinal(), 0, records.rest());
        } catch (IOException | RuntimeException e) {
          throw Faults.unreadable(place.toString(), e);
        }
      }

      @Override
      public float progress() {
        return 0;
      }

      @Override
      public void close() throws IOException {
        reader.close();
      }
    };
  }

  @Override
  public List<Path> files() {
    return List.of(file);
  }

  @Override
  public long start() {
    return 0;
  }

  /** Turns the blocks that a split gives into records. */
  static final class UnpackFn extends DoFn<Block, Ranking> {
    private static final long serialVersionUID = 1;

    @Override
    public void process(Block block, Emitter<Ranking> out) {
      var decoder = new RankingDecoder();
      for (Cursor records = Cursor.of(block.getEntries()); records.hasMore(); ) {
        out.emit(decoder.begin(records).toRecord());
      }
    }
  }
}
