package dev.kindred.visit;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Offsets;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.VisitEntry;
import dev.kindred.login.Logins;
import dev.kindred.model.KeyVisit;
import dev.kindred.model.Kinds;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.SortRecords;
import dev.kindred.shuffle.task.HiveHash;
import dev.kindred.shuffle.task.PartitionedWriter;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.RecordCodec;
import dev.kindred.shuffle.task.Task;
import dev.kindred.types.Types;
import java.time.Instant;
import java.util.Arrays;
import java.util.function.Consumer;
import org.apache.crunch.types.PType;
import org.jspecify.annotations.Nullable;

/**
 * Encodes visits as the records of a visits table, in the buckets that Hive would put them in. With
 * several kinds of key they are {@code KeyVisit}s, and else {@code Visit}s.
 */
public record VisitsTable(Kinds kinds, int buckets) implements VisitOutput {
  public static final RecordCodec<Visit> OF_ONE_KIND = new RecordCodec<>("table", Visit.class);
  public static final RecordCodec<KeyVisit> OF_KINDS =
      new RecordCodec<>("table of kinds", KeyVisit.class);

  /**
   * Counts all visits, and sorts them into buckets. Cost: two shuffles.
   *
   * @param expiry visits whose last login is before it are dropped, and so are those with no time
   */
  public static Packed<Visit> of(Logins logins, int buckets, @Nullable Instant expiry) {
    var table = new VisitsTable(logins.kinds(), buckets);
    long before = expiry == null ? KeepFrequent.NO_EXPIRY : expiry.toEpochMilli();
    var countVisits =
        new KeepFrequent(
            KeepFrequent.ALL_KEYS, logins.kinds(), logins.layout(), table, before, false);
    return logins
        .packed()
        .shuffle(Partitioning.BY_USER, countVisits)
        .shuffle(Partitioning.BY_BUCKET, new SortRecords<>(table));
  }

  @Override
  public String name() {
    return (kinds.areSeveral() ? OF_KINDS : OF_ONE_KIND).name();
  }

  @Override
  public PType<Visit> type() {
    return Types.visits();
  }

  @Override
  public Consumer<VisitEntry> open(Task task) {
    PartitionedWriter out = task.writer(this, buckets);
    Slice[] kindNames = new Slice[kinds.limit()];
    Arrays.setAll(kindNames, kind -> Slice.of(kinds.name(kind)));
    boolean named = kinds.areSeveral();
    var record = new Bytes();
    var view = new Slice();
    return visit -> {
      Keys.putTextString(visit.key, record.clear());
      int bucket = HiveHash.partOf(Offsets.string(record.array(), 0, view), buckets);
      record.putString(visit.user);
      visit.writeStoredPeriod(record);
      if (named) {
        record.putString(kindNames[Keys.kind(visit.key)]);
      }
      out.begin().putFrame(record.view(0, view));
      out.end(bucket);
    };
  }

  /** A {@code KeyVisit} begins with the fields of a {@code Visit}, so both are read as that. */
  @Override
  public void decode(Cursor entries, Consumer<Visit> out) {
    OF_ONE_KIND.decode(entries, out);
  }
}
