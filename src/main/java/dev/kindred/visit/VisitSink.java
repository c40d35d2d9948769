package dev.kindred.visit;

import dev.kindred.block.Dealer;
import dev.kindred.block.Lane;
import dev.kindred.block.Partitioning;
import dev.kindred.block.Task;
import dev.kindred.kernel.Bytes;
import dev.kindred.kernel.Cursor;
import dev.kindred.kernel.IpKey;
import dev.kindred.kernel.Layout;
import dev.kindred.kernel.Slice;
import dev.kindred.kernel.VisitEntry;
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
      Dealer out = task.dealer(Lane.WORK, count);
      return visit -> {
        int part = out.partOf(byUser ? LoginPacker.hashOf(visit.user) : visit.ip.hash(IP_SEED));
        visit.write(out.begin(), layout);
        out.end(part);
      };
    }
  }

  /** Encodes {@code Visit} records for the buckets that Hive would put them in. */
  record Buckets(int count) implements VisitSink {
    @Override
    public Consumer<VisitEntry> open(Task task) {
      Dealer out = task.dealer(Lane.VISITS, count);
      var record = new Bytes();
      var cursor = new Cursor();
      var view = new Slice();
      return visit -> {
        IpKey.putTextString(visit.ip, record.clear());
        int bucket = Partitioning.partOf(cursor.set(record.view(0, view)).readString(view), count);
        record.putString(visit.user);
        visit.writeStoredPeriod(record);
        out.begin().putFrame(record.view(0, view));
        out.end(bucket);
      };
    }
  }
}
