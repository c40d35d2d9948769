package dev.kindred.entry;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Offsets;
import dev.kindred.bytes.Words;

/**
 * Where the fields of a few hundred packed {@link VisitEntry}s lie. Tables take entries a batch at
 * a time, in short loops whose turns do not wait for each other.
 */
public final class VisitBatch {
  public static final int LARGEST = 512;

  // Entry i has its user at users[i], its key at keys[i] and its count at counts[i]. Each field
  // ends where the next begins.
  public final int[] users = new int[LARGEST];
  public final int[] keys = new int[LARGEST];
  public final int[] counts = new int[LARGEST];
  public byte[] data = {};
  public int size;
  public int end;

  private final Layout layout;

  public VisitBatch(Layout layout) {
    this.layout = layout;
  }

  /** Takes the next entries, of which there must be one. They are valid as long as the cursor's. */
  public void read(Cursor in) {
    byte[] bytes = in.array();
    int fields = layout.bytes();
    int at = in.position();
    int i = 0;
    for (int limit = in.end(); i < LARGEST && at < limit; i++) {
      users[i] = at;
      at = Offsets.afterString(bytes, at);
      keys[i] = at;
      at = Offsets.afterString(bytes, at);
      counts[i] = at;
      at = Offsets.afterNumber(bytes, at) + fields;
    }
    data = bytes;
    size = i;
    end = at;
    in.seek(at);
  }

  public long logins(int entry) {
    return Offsets.number(data, counts[entry]);
  }

  public long first(int entry) {
    return Words.get(data, Offsets.afterNumber(data, counts[entry]));
  }

  public long last(int entry) {
    return Words.get(data, Offsets.afterNumber(data, counts[entry]) + Long.BYTES);
  }
}
