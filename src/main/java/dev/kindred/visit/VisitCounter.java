package dev.kindred.visit;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Chains;
import dev.kindred.bytes.Offsets;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.VisitBatch;
import dev.kindred.entry.VisitEntry;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.BitSet;

/** Adds logins up into visits, and chooses each user's frequent ones. Both are numbered from 0. */
final class VisitCounter {
  // Visit v is string v of `visits`: its packed user and key. After choose() it is also item v of
  // `byUser`, and user u is string u of `users`, packed.
  private final ByteTable visits = new ByteTable();
  private final ByteTable users = new ByteTable();
  private final Chains byUser = new Chains();
  private final BitSet cut = new BitSet();
  private final boolean timed;
  private long[] logins = {};
  private long[] firsts = {};
  private long[] lasts = {};
  private int[] userOf = {};
  private int[] keptOf = {};
  private int usersLeft;

  private final int[] numbers = new int[VisitBatch.LARGEST];
  private final int[] idStarts = new int[VisitBatch.LARGEST];
  private final int[] idEnds = new int[VisitBatch.LARGEST];
  private final VisitCutter rare = new VisitCutter();

  private final Slice key = new Slice();

  VisitCounter(boolean timed) {
    this.timed = timed;
  }

  void add(VisitBatch batch) {
    int known = visits.size();
    visits.addAll(batch.data, batch.users, batch.counts, batch.size, numbers);
    begin(known, visits.size());
    for (int i = 0; i < batch.size; i++) {
      logins[numbers[i]] += batch.logins(i);
    }
    for (int i = 0; timed && i < batch.size; i++) {
      firsts[numbers[i]] = Math.min(firsts[numbers[i]], batch.first(i));
      lasts[numbers[i]] = Math.max(lasts[numbers[i]], batch.last(i));
    }
  }

  /**
   * Chooses each user's {@code most} visits of each kind with the most logins, and returns how many
   * users lose some. Call it once, after the last batch.
   */
  int choose(int most) {
    userOf = IntArrays.grow(userOf, visits.size(), 0);
    for (int from = 0; from < visits.size(); from += VisitBatch.LARGEST) {
      findUsers(from, Math.min(visits.size() - from, VisitBatch.LARGEST));
    }
    keptOf = IntArrays.grow(keptOf, users.size(), 0);
    usersLeft = users.size();
    int usersCut = 0;
    for (int user = 0; user < users.size(); user++) {
      int lost = byUser.size(user) > most ? cutRareVisits(user, most) : 0;
      keptOf[user] = byUser.size(user) - lost;
      usersCut += lost > 0 ? 1 : 0;
    }
    return usersCut;
  }

  /** Drops the chosen visits that ended before this time, and returns how many. */
  int expire(long time) {
    int expired = 0;
    for (int visit = 0; visit < visits.size(); visit++) {
      if (isChosen(visit) && lasts[visit] < time) {
        cut.set(visit);
        usersLeft -= --keptOf[userOf[visit]] == 0 ? 1 : 0;
        expired++;
      }
    }
    return expired;
  }

  /** Returns the number of users who have a visit that has not expired. */
  int usersLeft() {
    return usersLeft;
  }

  int visits() {
    return visits.size();
  }

  int visitsCut() {
    return cut.cardinality();
  }

  int users() {
    return users.size();
  }

  Slice id(int user, Slice into) {
    return Offsets.string(users.array(), users.start(user), into);
  }

  boolean isChosen(int visit) {
    return !cut.get(visit);
  }

  int userOf(int visit) {
    return userOf[visit];
  }

  void get(int visit, VisitEntry entry) {
    byte[] data = visits.array();
    Offsets.string(data, visits.start(visit), entry.user);
    Offsets.string(data, entry.user.to(), entry.key);
    entry.logins = logins[visit];
    entry.userKeys = keptOf[userOf[visit]];
    if (timed) {
      entry.first = firsts[visit];
      entry.last = lasts[visit];
    }
  }

  void clear() {
    users.clear();
    visits.clear();
    byUser.clear();
    cut.clear();
  }

  private void begin(int from, int to) {
    logins = LongArrays.grow(logins, to);
    Arrays.fill(logins, from, to, 0);
    if (timed) {
      firsts = LongArrays.grow(firsts, to);
      lasts = LongArrays.grow(lasts, to);
      Arrays.fill(firsts, from, to, VisitEntry.NO_FIRST);
      Arrays.fill(lasts, from, to, VisitEntry.NO_LAST);
    }
  }

  private void findUsers(int from, int count) {
    byte[] data = visits.array();
    for (int i = 0; i < count; i++) {
      idStarts[i] = visits.start(from + i);
      idEnds[i] = Offsets.afterString(data, idStarts[i]);
    }
    users.addAll(data, idStarts, idEnds, count, numbers);
    byUser.addAll(numbers, count, users.size());
    System.arraycopy(numbers, 0, userOf, from, count);
  }

  private int cutRareVisits(int user, int most) {
    byte[] data = visits.array();
    for (int visit = byUser.first(user); visit != Chains.END; visit = byUser.next(visit)) {
      int at = Offsets.afterString(data, visits.start(visit));
      rare.add(visit, logins[visit], Offsets.string(data, at, key));
    }
    return rare.cut(most, cut);
  }
}
