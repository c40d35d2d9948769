package dev.kindred.io.table;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Faults;
import dev.kindred.io.fs.Place;
import dev.kindred.io.part.PartFormat;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Moves forwards through one part's records. The caller reads each record to its end, or skips. */
final class PartCursor implements Closeable {
  private final Place folder;
  private final String name;
  private final Table table;
  private final PartFormat.Reader reader;
  private final Slice key = new Slice();
  private @Nullable PartIndex index;
  private Cursor records = new Cursor();

  PartCursor(Place folder, String name, Table table, PartFormat format) {
    this.folder = folder;
    this.name = name;
    this.table = table;
    try {
      reader = table.format(format).open(folder.child(name));
    } catch (IOException | RuntimeException e) {
      throw Faults.unreadable(folder.child(name).toString(), e);
    }
  }

  /** Says whether there is a further record, and if so gets its {@link #key} ready. */
  boolean hasRecord() {
    try {
      while (!records.hasMore()) {
        Cursor block = reader.next();
        if (block == null) {
          return false;
        }
        records = block;
      }
    } catch (IOException | RuntimeException e) {
      throw Faults.unreadable(folder.child(name).toString(), e);
    }
    records.peekString(key);
    return true;
  }

  Slice key() {
    return key;
  }

  /** Returns a cursor at the record, which the rest of its block follows. */
  Cursor records() {
    return records;
  }

  /** Moves to the first record whose key is not below this one. Keys must come in order. */
  void skipTo(Slice wanted) {
    try {
      if (index == null) {
        index = new PartIndex(folder, name);
      }
      // What is left of the block in hand is still skipped through, so no record is passed over.
      reader.seek(index.advanceTo(wanted));
    } catch (IOException | RuntimeException e) {
      throw Faults.unreadable(folder.child(PartIndex.nameOf(name)).toString(), e);
    }
    while (hasRecord() && key.compare(wanted) < 0) {
      table.skip(records);
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
