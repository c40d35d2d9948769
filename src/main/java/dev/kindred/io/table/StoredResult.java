package dev.kindred.io.table;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.source.SplitSource;
import dev.kindred.model.KindredException;
import dev.kindred.model.Rank;
import dev.kindred.model.Ranking;
import dev.kindred.ranking.RankingDecoder;
import dev.kindred.ranking.RankingPart;
import dev.kindred.shuffle.task.HiveHash;
import dev.kindred.types.Types;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pipeline;

/**
 * A result folder, in any of its formats. A look-up reads about one block of one part. No file
 * stays open between calls, so any number of threads can share an instance.
 */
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

  /** Says whether a place is a result, and not a visits table or a log. */
  public static boolean isIn(Place place) throws IOException {
    StagedOutput.recover(place);
    return Summary.isIn(place) && Summary.read(place).kind() == Summary.Kind.RESULT;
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
    return summary.options().rank() != Rank.SHARED;
  }

  public boolean hasAffinities() {
    return summary.options().rank() == Rank.AFFINITY;
  }

  /** Returns when the result was completed, or copied to where it is. */
  public Instant writtenAt() throws IOException {
    return Instant.ofEpochMilli(folder.child(StagedOutput.SUCCESS).status().getModificationTime());
  }

  /** Returns the size of the rankings on disk. */
  public long bytes() {
    return parts(Table.RANKINGS).stream().mapToLong(summary::bytesOf).sum();
  }

  public Optional<Ranking> ranking(String user) throws IOException {
    return rankings(List.of(user)).stream().findFirst();
  }

  /** Returns the rankings of those of these users who have one, in no order. */
  public List<Ranking> rankings(Collection<String> users) throws IOException {
    List<Ranking> found = new ArrayList<>();
    find(Table.RANKINGS, users, record -> found.add(new RankingDecoder().begin(record).toRecord()));
    return found;
  }

  /** Opens all the rankings. */
  public RankingCursor cursor() throws IOException {
    return new RankingCursor(scan(Table.RANKINGS, new Slice()));
  }

  /** Visits every ranking, in the order of the users' ids. */
  public void forEach(RankingVisitor visitor) throws IOException {
    try (RankingCursor rankings = cursor()) {
      for (RankingDecoder ranking; (ranking = rankings.next()) != null; ) {
        visitor.visit(ranking);
      }
    }
  }

  /**
   * Visits the ids from this one on, in order, while the visitor returns true. They are those that
   * have totals or, in a result without totals, those that have a ranking.
   */
  public void forEachId(String from, Predicate<String> visitor) throws IOException {
    Table table = has(Table.USER_TOTALS) ? Table.USER_TOTALS : Table.RANKINGS;
    var id = new Slice();
    try (TableCursor records = scan(table, Slice.of(from))) {
      Cursor record;
      while ((record = records.next()) != null && visitor.test(record.peekString(id).toString())) {
        table.skip(record);
      }
    }
  }

  /** Returns the rankings as a pipeline's input. Cost: no shuffle, and one mapper a part. */
  public PCollection<Ranking> read(Pipeline pipeline) throws IOException {
    return splits(pipeline).parallelDo("read rankings", new PartSplit.ReadFn(), Types.rankings());
  }

  /** Like {@link #read}, for a step that reads each part by itself and makes no records. */
  public PCollection<? extends RankingPart> readParts(Pipeline pipeline) throws IOException {
    return splits(pipeline);
  }

  private PCollection<PartSplit> splits(Pipeline pipeline) throws IOException {
    List<PartSplit> splits = new ArrayList<>();
    for (String name : parts(Table.RANKINGS)) {
      summary.check(folder, name);
      splits.add(new PartSplit(folder.child(name).path(), summary.bytesOf(name), summary.format()));
    }
    return pipeline.read(new SplitSource<>(PartSplit.class, splits));
  }

  boolean has(Table table) {
    return !parts(table).isEmpty();
  }

  /** Hands over the records of these users. The reader must read each to its end. */
  void find(Table table, Collection<String> users, Consumer<Cursor> reader) throws IOException {
    var byPart = new TreeMap<Integer, TreeSet<Slice>>();
    for (String user : users) {
      Slice key = Slice.of(user);
      byPart
          .computeIfAbsent(
              HiveHash.partOf(key, summary.parts()), unused -> new TreeSet<>(Slice::compare))
          .add(key);
    }
    for (var its : byPart.entrySet()) {
      String name = table.file(its.getKey(), summary.format());
      if (summary.hasFile(name)) {
        try (PartCursor part = open(table, name)) {
          for (Slice key : its.getValue()) {
            part.skipTo(key);
            while (part.hasRecord() && part.key().sameAs(key)) {
              reader.accept(part.records());
            }
          }
        }
      }
    }
  }

  /** Opens a table's records from this key on. */
  TableCursor scan(Table table, Slice from) throws IOException {
    var records = new TableCursor();
    try {
      for (String name : parts(table)) {
        records.add(open(table, name), from);
      }
      return records;
    } catch (IOException | RuntimeException e) {
      records.close();
      throw e;
    }
  }

  private PartCursor open(Table table, String name) throws IOException {
    summary.check(folder, name);
    summary.check(folder, PartIndex.nameOf(name));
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
