package dev.kindred.shuffle;

import dev.kindred.bytes.ByteSort;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.shuffle.task.BlockWriter;
import dev.kindred.shuffle.task.Part;
import dev.kindred.shuffle.task.SortRange;
import java.util.function.Consumer;

/** Sorts one part's framed Avro records by their first field, which is a string or bytes. */
final class RecordSorter implements SortRange.Job {
  private static final int BYTES_PER_RECORD = 2 * Long.BYTES;

  private final Part records;
  private final BlockWriter out;
  private final Slice record = new Slice();
  private final Slice key = new Slice();
  private final Cursor fields = new Cursor();
  private long count;
  private long bytes;

  RecordSorter(Part records, BlockWriter out) {
    this.records = records;
    this.out = out;
  }

  @Override
  public void forEachKey(Consumer<Slice> action) {
    records.forEach(
        block -> {
          while (block.hasMore()) {
            action.accept(fields.set(block.readFrame(record)).readString(key));
          }
        });
  }

  @Override
  public boolean runWithin(SortRange range, long heapBytes) {
    count = 0;
    bytes = 0;
    forEachKey(
        itsKey -> {
          if (range.contains(itsKey)) {
            count++;
            bytes += record.length();
          }
        });
    if (bytes + count * BYTES_PER_RECORD > heapBytes) {
      return false;
    }
    var data = new Bytes(Math.toIntExact(bytes));
    long[] items = new long[Math.toIntExact(count)];
    forEachKey(
        itsKey -> {
          if (range.contains(itsKey)) {
            items[(int) --count] = ((long) data.size() << 32) | record.length();
            data.put(record);
          }
        });
    ByteSort.sort(data.array(), items, new long[items.length]);
    for (long item : items) {
      out.begin().putFrame(record.set(data.array(), (int) (item >>> 32), (int) item));
      out.end();
    }
    return true;
  }
}
