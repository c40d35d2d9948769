package dev.kindred.kernel;

import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;

/** Adds logins up into visits, and chooses each user's frequent ones. */
public final class VisitCounter {
  // Visit v is string v of `visits`, its packed user and IP, and item v of `byUser`.
  private final ByteTable users = new ByteTable();
  private final ByteTable visits = new ByteTable();
  private final Chains byUser = new Chains();
  private final boolean timed;
  private long[] logins = new long[64];
  private long[] periods = new long[128];

  private int[] chosen = new int[16];
  private final IntComparator mostLoginsFirst = (a, b) -> Long.compare(logins[b], logins[a]);
  private final Bytes texts = new Bytes();
  private final Slice key = new Slice();
  private final Cursor cursor = new Cursor();

  public VisitCounter(boolean timed) {
    this.timed = timed;
  }

  /** Adds an entry that has just been read. */
  public void add(VisitEntry entry) {
    int visit = visits.add(entry.userAndIp);
    if (visit == byUser.items()) {
      begin(byUser.add(users.add(entry.user)));
    }
    logins[visit] += entry.logins;
    if (timed) {
      periods[2 * visit] = Math.min(periods[2 * visit], entry.first);
      periods[2 * visit + 1] = Math.max(periods[2 * visit + 1], entry.last);
    }
  }

  /** Returns the number of users, who are numbered from 0. */
  public int users() {
    return users.size();
  }

  public int visitsOf(int user) {
    return byUser.size(user);
  }

  /**
   * Chooses the user's {@code limit} visits with the most logins, and returns how many there are.
   * Ties go to the IP whose canonical text sorts first. Puts the user into {@code entry}.
   */
  public int choose(int user, int limit, VisitEntry entry) {
    int count = byUser.size(user);
    chosen = IntArrays.grow(chosen, count, 0);
    int visit = byUser.first(user);
    for (int i = 0; i < count; i++) {
      chosen[i] = visit;
      visit = byUser.next(visit);
    }
    if (count > limit) {
      IntArrays.quickSort(chosen, 0, count, mostLoginsFirst);
      if (logins[chosen[limit - 1]] == logins[chosen[limit]]) {
        breakTie(limit, count);
      }
    }
    users.get(user, entry.user);
    entry.userIps = Math.min(count, limit);
    return entry.userIps;
  }

  /** Puts one of the visits that were just chosen into {@code entry}. */
  public void getChosen(int index, VisitEntry entry) {
    int visit = chosen[index];
    ipOf(visit, entry.ip);
    entry.logins = logins[visit];
    if (timed) {
      entry.first = periods[2 * visit];
      entry.last = periods[2 * visit + 1];
    }
  }

  public void clear() {
    users.clear();
    visits.clear();
    byUser.clear();
  }

  private Slice ipOf(int visit, Slice into) {
    cursor.set(visits.get(visit, into)).skipString();
    return cursor.readString(into);
  }

  private void begin(int visit) {
    if (visit == logins.length) {
      logins = Arrays.copyOf(logins, 2 * visit);
      periods = timed ? Arrays.copyOf(periods, 4 * visit) : periods;
    }
    logins[visit] = 0;
    if (timed) {
      periods[2 * visit] = VisitEntry.NO_FIRST;
      periods[2 * visit + 1] = VisitEntry.NO_LAST;
    }
  }

  /** Orders by text the visits that have as many logins as the one at {@code limit}. */
  private void breakTie(int limit, int count) {
    long tied = logins[chosen[limit]];
    int from = limit;
    int to = limit;
    while (from > 0 && logins[chosen[from - 1]] == tied) {
      from--;
    }
    while (to < count && logins[chosen[to]] == tied) {
      to++;
    }
    long[] items = new long[to - from];
    texts.clear();
    for (int i = from; i < to; i++) {
      items[i - from] = ((long) texts.size() << 32) | chosen[i];
      IpKey.putTextString(ipOf(chosen[i], key), texts);
    }
    ByteSort.sort(texts.array(), items, new long[items.length]);
    for (int i = from; i < limit; i++) {
      chosen[i] = (int) items[i - from];
    }
  }
}
