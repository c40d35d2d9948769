package dev.kindred.rank;

import dev.kindred.block.Blocks;
import dev.kindred.block.Dealer;
import dev.kindred.block.Lane;
import dev.kindred.block.Packing;
import dev.kindred.block.Partitioning;
import dev.kindred.block.Sizing;
import dev.kindred.block.Task;
import dev.kindred.kernel.Bytes;
import dev.kindred.kernel.Cursor;
import dev.kindred.kernel.RankingDecoder;
import dev.kindred.kernel.RankingEncoder;
import dev.kindred.kernel.Slice;
import dev.kindred.model.Ranking;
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
      Dealer out = task.dealer(Lane.RANKINGS, shards);
      var tally = new RankingTally(task);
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
