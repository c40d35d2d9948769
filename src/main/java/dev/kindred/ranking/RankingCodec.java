package dev.kindred.ranking;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Ranking;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.task.Codec;
import dev.kindred.shuffle.task.HiveHash;
import dev.kindred.shuffle.task.PartitionedWriter;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.shuffle.task.Task;
import dev.kindred.types.Types;
import java.util.function.Consumer;
import org.apache.crunch.PCollection;
import org.apache.crunch.types.PType;

/** Framed {@code Ranking} records. It decodes them several times as fast as Avro's own reader. */
public final class RankingCodec implements Codec<Ranking> {
  public static final RankingCodec INSTANCE = new RankingCodec();

  private static final long serialVersionUID = 1;

  private RankingCodec() {}

  /** Encodes rankings for their shards, and counts them. */
  public static Packed<Ranking> pack(PCollection<Ranking> rankings, Sizing sizing) {
    return Packed.pack("pack rankings", rankings, RankingCodec::toShards, INSTANCE, sizing);
  }

  @Override
  public String name() {
    return "rankings";
  }

  @Override
  public PType<Ranking> type() {
    return Types.rankings();
  }

  @Override
  public void decode(Cursor entries, Consumer<Ranking> out) {
    var decoder = new RankingDecoder();
    var fields = new Cursor();
    var record = new Slice();
    while (entries.hasMore()) {
      out.accept(decoder.begin(fields.set(entries.readFrame(record))).toRecord());
    }
  }

  private static Consumer<Ranking> toShards(Task task) {
    PartitionedWriter out = task.writer(INSTANCE, task.sizing().shards());
    var counter = new RankingCounter(task);
    var encoder = new RankingEncoder();
    return ranking -> {
      int frame = out.begin().beginFrame();
      encoder.write(ranking, out.begin());
      out.begin().endFrame(frame);
      out.end(HiveHash.partOf(Slice.of(ranking.getUserId()), out.parts()));
      counter.add(ranking.getMatches().size(), ranking.getCandidates());
    };
  }
}
