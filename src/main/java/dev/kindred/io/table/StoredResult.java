package dev.kindred.io.table;

import com.google.common.io.Closer;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Place;
import dev.kindred.io.source.BlockSource;
import dev.kindred.model.Block;
import dev.kindred.model.KindredException;
import dev.kindred.model.Ranking;
import dev.kindred.rank.RankingDecoder;
import dev.kindred.shuffle.Partitioning;
import dev.kindred.types.Types;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pipeline;

/** A result folder, in any of its formats. A look-up reads about one block of one part. */
public final class StoredResult {
  /** Takes one ranking, and reads all of its matches. */
  public interface RankingVisitor {
    void visit(RankingDecoder ranking) throws IOException;
  }

  private final Place folder;
  private final Summary summary;

  private StoredResult(Place folder, Summary summary) {
    this.folder = folder;
    this.summary = summary;
  }

  /** Opens a folder that {@code kindred run} wrote. */
  public static StoredResult open(Place folder) throws IOException {
    Summary summary = Summary.read(folder);
    if (summary.kind() != Summary.Kind.RESULT) {
      throw new KindredException(
          "%s is a visits table. Make a result of it with 'kindred run %s -o FOLDER'."
              .formatted(folder, folder));
    }
    return new StoredResult(folder, summary);
  }

  public Summary summary() {
    return summary;
  }

  public boolean hasScores() {
    return !summary.option("rank").orElseThrow().equals("shared");
  }

  /** Returns the size of the rankings on disk. */
  public long bytes() {
    return parts(Table.RANKINGS).stream().mapToLong(summary::bytesOf).sum();
  }

  /** Returns the shared visits, if the run stored them. */
  public Optional<Evidence> evidence() {
    return summary
        .option("evidence")
        .filter(Boolean::parseBoolean)
        .map(stored -> new Evidence(this));
  }

  public Optional<Ranking> ranking(String user) throws IOException {
    return rankings(List.of(user)).stream().findFirst();
  }

  /** Returns the rankings of those of these users who have one, in no order. */
  public List<Ranking> rankings(Collection<String> users) throws IOException {
    List<Ranking> found = new ArrayList<>();
    find(
        Table.RANKINGS,
        users.stream().map(Slice::of).toList(),
        record -> found.add(new RankingDecoder().begin(record).toRecord()));
    return found;
  }

  /** Visits every ranking, in the order of the users' ids. */
  public void forEach(RankingVisitor visitor) throws IOException {
    var next = new PriorityQueue<PartCursor>((a, b) -> a.key().compare(b.key()));
    var ranking = new RankingDecoder();
    try (Closer closer = Closer.create()) {
      for (String name : parts(Table.RANKINGS)) {
        PartCursor part = closer.register(open(Table.RANKINGS, name));
        if (part.hasRecord()) {
          next.add(part);
        }
      }
      for (PartCursor part = next.poll(); part != null; part = next.poll()) {
        visitor.visit(ranking.begin(part.records()));
        if (part.hasRecord()) {
          next.add(part);
        }
      }
    }
  }

  /** Returns the rankings as a pipeline's input. Cost: no shuffle, and one mapper a part. */
  public PCollection<Ranking> read(Pipeline pipeline) throws IOException {
    return readBlocks(pipeline)
        .parallelDo("unpack rankings", new PartSplit.UnpackFn(), Types.rankings());
  }

  /** Like {@link #read}, as blocks of encoded rankings that lie end to end. */
  public PCollection<Block> readBlocks(Pipeline pipeline) throws IOException {
    List<PartSplit> splits = new ArrayList<>();
    for (String name : parts(Table.RANKINGS)) {
      summary.check(folder, name);
      splits.add(new PartSplit(folder.child(name).path(), summary.bytesOf(name), summary.format()));
    }
    return pipeline.read(new BlockSource("read rankings", splits));
  }

  /** Hands over the records with these keys. The reader must read each to its end. */
  void find(Table table, Collection<Slice> keys, Consumer<Cursor> reader) throws IOException {
    var byPart = new TreeMap<Integer, TreeSet<Slice>>();
    for (Slice key : keys) {
      byPart
          .computeIfAbsent(
              Partitioning.partOf(key, summary.parts()), unused -> new TreeSet<>(Slice::compare))
          .add(key);
    }
    for (var its : byPart.entrySet()) {
      String name = table.file(its.getKey(), summary.format());
      if (summary.hasFile(name)) {
        try (PartCursor part = open(table, name)) {
          for (Slice key : its.getValue()) {
            read(part, key, key, reader);
          }
        }
      }
    }
  }

  /** Like {@link #find}, for the keys from {@code first} to {@code last}. */
  void findBetween(Table table, Slice first, Slice last, Consumer<Cursor> reader)
      throws IOException {
    for (String name : parts(table)) {
      try (PartCursor part = open(table, name)) {
        read(part, first, last, reader);
      }
    }
  }

  private static void read(PartCursor part, Slice first, Slice last, Consumer<Cursor> reader)
      throws IOException {
    part.skipTo(first);
    while (part.hasRecord() && part.key().compare(last) <= 0) {
      reader.accept(part.records());
    }
  }

  private PartCursor open(Table table, String name) throws IOException {
    summary.check(folder, name);
    return new PartCursor(folder, name, table, summary.format());
  }

  /** A part with no records has no file. */
  private List<String> parts(Table table) {
    return IntStream.range(0, summary.parts())
        .mapToObj(part -> table.file(part, summary.format()))
        .filter(summary::hasFile)
        .toList();
  }
}
