package dev.kindred.rank;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Ranking;
import dev.kindred.shuffle.Blocks;
import dev.kindred.shuffle.Lane;
import dev.kindred.shuffle.Packing;
import dev.kindred.shuffle.PartitionedWriter;
import dev.kindred.shuffle.Partitioning;
import dev.kindred.shuffle.Sizing;
import dev.kindred.shuffle.Task;
import dev.kindred.types.Types;
import java.util.function.Consumer;
import org.apache.crunch.Emitter;
import org.apache.crunch.PCollection;

/** Converts between typed rankings and blocks of encoded ones. */
public final class PackedRankings {
  private PackedRankings() {}

  /** Encodes rankings for their shards, and counts them. */
  public static Blocks pack(PCollection<Ranking> rankings, Sizing sizing) {
    return Blocks.pack("pack rankings", rankings, new ToShards(sizing.shards()), sizing);
  }

  public static PCollection<Ranking> unpack(Blocks blocks) {
    return blocks.unpack("unpack rankings", Lane.RANKINGS, new ToRecords(), Types.rankings());
  }

  private record ToShards(int shards) implements Packing<Ranking> {
    @Override
    public Consumer<Ranking> begin(Task task) {
      PartitionedWriter out = task.dealer(Lane.RANKINGS, shards);
      var tally = new RankingCounter(task);
      var encoder = new RankingEncoder();
      var record = new Bytes();
      return ranking -> {
        encoder.write(ranking, record.clear());
        int shard = Partitioning.partOf(Slice.of(ranking.getUserId()), shards);
        out.begin().putFrame(record.view(0, new Slice()));
        out.end(shard);
        tally.add(ranking.getMatches().size(), ranking.getCandidates());
      };
    }
  }

  private record ToRecords() implements Blocks.Unpacking<Ranking> {
    @Override
    public void unpack(Cursor entries, Emitter<Ranking> out) {
      var decoder = new RankingDecoder();
      var fields = new Cursor();
      var record = new Slice();
      while (entries.hasMore()) {
        out.emit(decoder.begin(fields.set(entries.readFrame(record))).toRecord());
      }
    }
  }
}
