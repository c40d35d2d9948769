package dev.kindred.visit;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Chains;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Offsets;
import dev.kindred.bytes.Slice;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;

/** Groups packed visits by IP. IPs are numbered from 0; an IP's visits are in no order. */
public final class KeyLists {
  // Visit v is packed at data[offsets[v]], and is item v of the chain of its IP.
  private final ByteTable ips = new ByteTable();
  private final Chains byIp = new Chains();
  private final Bytes data = new Bytes();
  private final Cursor cursor = new Cursor();
  private final Layout layout;
  private final int[] numbers = new int[VisitBatch.LARGEST];
  private int[] chosen = {};
  private int[] offsets = new int[64];

  public KeyLists(Layout layout) {
    this.layout = layout;
  }

  /** Adds visits. Each pair of user and IP must come once. */
  public void add(VisitBatch batch) {
    int first = byIp.items();
    ips.addAll(batch.data, batch.ips, batch.counts, batch.size, numbers);
    byIp.addAll(numbers, batch.size, ips.size());
    offsets = IntArrays.grow(offsets, byIp.items());
    int moved = data.size() - batch.users[0];
    for (int i = 0; i < batch.size; i++) {
      offsets[first + i] = batch.users[i] + moved;
    }
    data.put(batch.data, batch.users[0], batch.end - batch.users[0]);
  }

  public int ips() {
    return ips.size();
  }

  /** Returns the IPs that have at least this many users. It is valid until the next call. */
  public IntList withUsers(int fewest) {
    chosen = IntArrays.grow(chosen, ips.size(), 0);
    int count = 0;
    for (int ip = 0; ip < ips.size(); ip++) {
      chosen[count] = ip;
      count += (fewest - 1 - byIp.size(ip)) >>> 31; // A branch here could not be predicted.
    }
    return IntArrayList.wrap(chosen, count);
  }

  public Slice key(int ip, Slice into) {
    return Offsets.string(ips.array(), ips.start(ip), into);
  }

  public int usersOf(int ip) {
    return byIp.size(ip);
  }

  /** Returns the IP's first visit. */
  public int first(int ip) {
    return byIp.first(ip);
  }

  /** Puts a visit into {@code entry}, and returns its IP's next one or {@link Chains#END}. */
  public int read(int visit, VisitEntry entry) {
    entry.read(cursor.set(data.array(), offsets[visit], data.size()), layout);
    return byIp.next(visit);
  }

  public void clear() {
    ips.clear();
    byIp.clear();
    data.clear();
  }
}
