package dev.kindred.visit;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Offsets;
import dev.kindred.bytes.Words;

/**
 * Where the fields of a few hundred packed {@link VisitEntry}s lie. Tables take entries a batch at
 * a time, in short loops whose turns do not wait for each other.
 */
public final class VisitBatch {
  static final int LARGEST = 512;

  // Entry i has its user at users[i], its IP at ips[i] and its count at counts[i]. Each field ends
  // where the next begins.
  final int[] users = new int[LARGEST];
  final int[] ips = new int[LARGEST];
  final int[] counts = new int[LARGEST];
  byte[] data = {};
  int size;
  int end;

  private final Layout layout;

  public VisitBatch(Layout layout) {
    this.layout = layout;
  }

  /** Takes the next entries, of which there must be one. They are valid as long as the cursor's. */
  public void read(Cursor in) {
    byte[] bytes = in.array();
    int times = layout.timed() ? 2 * Long.BYTES : 0;
    int at = in.position();
    int i = 0;
    for (int limit = in.end(); i < LARGEST && at < limit; i++) {
      users[i] = at;
      at = Offsets.afterString(bytes, at);
      ips[i] = at;
      at = Offsets.afterString(bytes, at);
      counts[i] = at;
      at = Offsets.afterNumber(bytes, at) + times;
      if (layout.sized()) {
        at = Offsets.afterNumber(bytes, Offsets.afterNumber(bytes, at));
      }
    }
    data = bytes;
    size = i;
    end = at;
    in.seek(at);
  }

  long logins(int entry) {
    return Offsets.number(data, counts[entry]);
  }

  long first(int entry) {
    return Words.get(data, Offsets.afterNumber(data, counts[entry]));
  }

  long last(int entry) {
    return Words.get(data, Offsets.afterNumber(data, counts[entry]) + Long.BYTES);
  }
}
