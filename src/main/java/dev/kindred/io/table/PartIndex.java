package dev.kindred.io.table;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Place;
import dev.kindred.io.part.Checksums;
import java.io.IOException;
import java.io.OutputStream;

/**
 * A part's sparse index: for each block after the first, its first key as an Avro string and its
 * mark as an Avro long. It is read forwards only, as keys are looked up in order.
 */
final class PartIndex {
  static final long NO_MARK = -1;

  private final Cursor entries;
  private final Slice key = new Slice();

  PartIndex(Place folder, String part) throws IOException {
    entries = new Cursor().set(Slice.of(Checksums.verifying(folder.child(nameOf(part))).readAll()));
  }

  static void add(Slice firstKey, long mark, Bytes index) {
    index.putString(firstKey);
    index.putNumber(mark);
  }

  static void write(Bytes index, Place folder, String part) throws IOException {
    try (OutputStream out = Checksums.create(folder.child(nameOf(part)))) {
      out.write(index.array(), 0, index.size());
    }
  }

  /**
   * Returns the mark of the last block that begins below the key, unless it was returned before.
   */
  long advanceTo(Slice wanted) {
    long mark = NO_MARK;
    while (entries.hasMore() && entries.peekString(key).compare(wanted) < 0) {
      entries.skipString();
      mark = entries.readNumber();
    }
    return mark;
  }

  /** The name does not end as the part's does, so that no glob for parts takes it. */
  static String nameOf(String part) {
    return "_index/" + part.replace("_evidence/", "").replace('/', '-') + ".index";
  }
}
