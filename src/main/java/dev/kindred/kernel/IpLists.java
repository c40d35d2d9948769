package dev.kindred.kernel;

import it.unimi.dsi.fastutil.ints.IntArrays;

/** Groups packed visits by IP. IPs are numbered from 0; an IP's visits are in no order. */
public final class IpLists {
  // Visit v is packed at data[offsets[v]], and is item v of the chain of its IP.
  private final ByteTable ips = new ByteTable();
  private final Chains byIp = new Chains();
  private final Bytes data = new Bytes();
  private final Cursor cursor = new Cursor();
  private final Layout layout;
  private int[] offsets = new int[64];

  public IpLists(Layout layout) {
    this.layout = layout;
  }

  /** Adds a visit. Each pair of user and IP must come once. */
  public void add(VisitEntry entry) {
    int visit = byIp.add(ips.add(entry.ip));
    offsets = IntArrays.grow(offsets, visit + 1);
    offsets[visit] = data.size();
    entry.write(data, layout);
  }

  public int ips() {
    return ips.size();
  }

  public Slice key(int ip, Slice into) {
    return ips.get(ip, into);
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
