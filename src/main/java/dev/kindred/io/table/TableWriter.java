package dev.kindred.io.table;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Place;
import dev.kindred.io.part.PartFormat;
import dev.kindred.model.Block;
import dev.kindred.shuffle.BlockSink;
import dev.kindred.shuffle.task.Counters;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes one task's blocks into a folder. Each part's blocks must come together, in order. */
public final class TableWriter implements BlockSink {
  private static final String COUNTERS = "_counters";

  private final Place folder;
  private final PartFormat format;
  private final Bytes counters = new Bytes();
  private final Slice record = new Slice();
  private @Nullable PartFile open;

  public TableWriter(Place folder, PartFormat format) {
    this.folder = folder;
    this.format = format;
  }

  /** Adds up the counters that all tasks left in a folder, and removes them from it. */
  public static Counters takeCounters(Place folder) throws IOException {
    var all = new Counters();
    Place left = folder.child(COUNTERS);
    for (String file : left.exists() ? left.files() : List.<String>of()) {
      all.add(new Cursor().set(Slice.of(left.child(file).readAll())));
    }
    left.delete();
    return all;
  }

  @Override
  public void write(Block block) throws IOException {
    Cursor entries = Cursor.of(block.getEntries());
    if (Counters.areIn(block)) {
      counters.put(entries.array(), entries.position(), block.getEntries().remaining());
      return;
    }
    PartFile part = partFor(Table.of(block), block.getPart());
    while (entries.hasMore()) {
      part.write(entries.readFrame(record));
    }
  }

  @Override
  public void close() throws IOException {
    closePart();
    if (counters.size() > 0) {
      try (OutputStream out = folder.child(COUNTERS).child(UUID.randomUUID().toString()).create()) {
        out.write(counters.array(), 0, counters.size());
      }
    }
  }

  /** Writes a part that has no records, unless it exists. */
  void ensurePart(Table table, int number) throws IOException {
    if (!folder.child(table.file(number, format)).exists()) {
      partFor(table, number);
    }
  }

  private PartFile partFor(Table table, int number) throws IOException {
    if (open == null || open.table != table || open.number != number) {
      closePart();
      open = new PartFile(table, number);
    }
    return open;
  }

  private void closePart() throws IOException {
    PartFile last = open;
    open = null;
    if (last != null) {
      last.close();
    }
  }

  private final class PartFile {
    private final Table table;
    private final int number;
    private final PartFormat.Writer out;
    private final Bytes index = new Bytes();
    private long sinceMark;

    PartFile(Table table, int number) throws IOException {
      this.table = table;
      this.number = number;
      out = table.format(format).create(folder.child(table.file(number, format)), table.schema());
    }

    void write(Slice stored) throws IOException {
      if (sinceMark >= table.blockBytes()) {
        PartIndex.add(new Cursor().set(stored).readString(new Slice()), out.mark(), index);
        sinceMark = 0;
      }
      out.write(stored);
      sinceMark += stored.length();
    }

    void close() throws IOException {
      out.close();
      if (table.isIndexed()) {
        PartIndex.write(index, folder, table.file(number, format));
      }
    }
  }
}
