package dev.kindred.list;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Chains;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Offsets;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.Layout;
import dev.kindred.entry.VisitBatch;
import dev.kindred.entry.VisitEntry;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;

/** Groups packed visits by key. Keys are numbered from 0; a key's visits are in no order. */
final class KeyLists {
  // Visit v is packed at data[offsets[v]], and is item v of the chain of its key.
  private final ByteTable keys = new ByteTable();
  private final Chains byKey = new Chains();
  private final Bytes data = new Bytes();
  private final Cursor cursor = new Cursor();
  private final Layout layout;
  private final int[] numbers = new int[VisitBatch.LARGEST];
  private int[] chosen = {};
  private int[] offsets = new int[64];

  KeyLists(Layout layout) {
    this.layout = layout;
  }

  /** Adds visits. Each pair of user and key must come once. */
  void add(VisitBatch batch) {
    int first = byKey.items();
    keys.addAll(batch.data, batch.keys, batch.counts, batch.size, numbers);
    byKey.addAll(numbers, batch.size, keys.size());
    offsets = IntArrays.grow(offsets, byKey.items());
    int moved = data.size() - batch.users[0];
    for (int i = 0; i < batch.size; i++) {
      offsets[first + i] = batch.users[i] + moved;
    }
    data.put(batch.data, batch.users[0], batch.end - batch.users[0]);
  }

  Layout layout() {
    return layout;
  }

  int keys() {
    return keys.size();
  }

  /** Returns the keys that have at least this many users. It is valid until the next call. */
  IntList withUsers(int fewest) {
    chosen = IntArrays.grow(chosen, keys.size(), 0);
    int count = 0;
    for (int key = 0; key < keys.size(); key++) {
      chosen[count] = key;
      count += (fewest - 1 - byKey.size(key)) >>> 31; // A branch here could not be predicted.
    }
    return IntArrayList.wrap(chosen, count);
  }

  Slice key(int key, Slice into) {
    return Offsets.string(keys.array(), keys.start(key), into);
  }

  int usersOf(int key) {
    return byKey.size(key);
  }

  /** Returns the key's first visit. */
  int first(int key) {
    return byKey.first(key);
  }

  /** Puts a visit into {@code entry}, and returns its key's next one or {@link Chains#END}. */
  int read(int visit, VisitEntry entry) {
    entry.read(cursor.set(data.array(), offsets[visit], data.size()), layout);
    return byKey.next(visit);
  }

  void clear() {
    keys.clear();
    byKey.clear();
    data.clear();
  }
}
