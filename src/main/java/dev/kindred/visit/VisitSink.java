package dev.kindred.visit;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.shuffle.Lane;
import dev.kindred.shuffle.PartitionedWriter;
import dev.kindred.shuffle.Partitioning;
import dev.kindred.shuffle.Task;
import java.io.Serializable;
import java.util.function.Consumer;

/** Where a stage sends visits. */
interface VisitSink extends Serializable {
  Consumer<VisitEntry> open(Task task);

  /** Packs visits for a shuffle by user, or else by IP. */
  record Partitions(int count, boolean byUser, Layout layout) implements VisitSink {
    private static final long IP_SEED = 0x452821e638d01377L;

    @Override
    public Consumer<VisitEntry> open(Task task) {
      PartitionedWriter out = task.dealer(Lane.WORK, count);
      return visit -> {
        int part = out.partOf(byUser ? LoginPacker.hashOf(visit.user) : visit.key.hash(IP_SEED));
        visit.write(out.begin(), layout);
        out.end(part);
      };
    }
  }

  /** Encodes {@code Visit} records for the buckets that Hive would put them in. */
  record Buckets(int count) implements VisitSink {
    @Override
    public Consumer<VisitEntry> open(Task task) {
      PartitionedWriter out = task.dealer(Lane.VISITS, count);
      var record = new Bytes();
      var cursor = new Cursor();
      var view = new Slice();
      return visit -> {
        Keys.putTextString(visit.key, record.clear());
        int bucket = Partitioning.partOf(cursor.set(record.view(0, view)).readString(view), count);
        record.putString(visit.user);
        visit.writeStoredPeriod(record);
        out.begin().putFrame(record.view(0, view));
        out.end(bucket);
      };
    }
  }
}
