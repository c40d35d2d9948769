package dev.kindred.io.table;

import com.google.common.io.Closer;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import java.io.Closeable;
import java.io.IOException;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges the parts of a table, so that its records come in the order of their keys. */
final class TableCursor implements Closeable {
  private final Closer parts = Closer.create();
  private final PriorityQueue<PartCursor> waiting =
      new PriorityQueue<>((a, b) -> a.key().compare(b.key()));
  private @Nullable PartCursor current;

  /** Adds a part's records from this key on. The part is closed with this cursor. */
  void add(PartCursor part, Slice from) {
    parts.register(part).skipTo(from);
    if (part.hasRecord()) {
      waiting.add(part);
    }
  }

  /** Returns the next record, or null. The one before it must have been read to its end. */
  @Nullable Cursor next() {
    if (current != null && current.hasRecord()) {
      waiting.add(current);
    }
    current = waiting.poll();
    return current == null ? null : current.records();
  }

  @Override
  public void close() throws IOException {
    parts.close();
  }
}
