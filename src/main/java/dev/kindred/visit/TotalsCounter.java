package dev.kindred.visit;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Bytes;
import dev.kindred.entry.VisitEntry;
import dev.kindred.model.Kinds;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Counters.Group;
import dev.kindred.shuffle.task.HiveHash;
import dev.kindred.shuffle.task.PartitionedWriter;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/** Each user's logins and keys of each kind, and their period, before any visit is cut. */
final class TotalsCounter {
  // User u has kind k at index u * kinds + k of `logins` and `keys`.
  private final int kinds;
  private long[] logins = {};
  private int[] keys = {};
  private long[] firsts = {};
  private long[] lasts = {};
  private final VisitEntry entry = new VisitEntry();

  private long earliest = VisitEntry.NO_FIRST;
  private long latest = VisitEntry.NO_LAST;

  TotalsCounter(Kinds kinds) {
    this.kinds = kinds.limit();
  }

  /** Forgets the earlier users, and takes these. */
  void addUp(VisitCounter visits) {
    reset(visits.users());
    for (int visit = 0; visit < visits.visits(); visit++) {
      visits.get(visit, entry);
      int user = visits.userOf(visit);
      int at = user * kinds + Keys.kind(entry.key);
      logins[at] += entry.logins;
      keys[at]++;
      firsts[user] = Math.min(firsts[user], entry.first);
      lasts[user] = Math.max(lasts[user], entry.last);
    }
  }

  long logins(int user, int kind) {
    return logins[user * kinds + kind];
  }

  /** Writes a framed {@code UserTotals} record for each user, to that user's shard. */
  void write(VisitCounter visits, PartitionedWriter out) {
    for (int user = 0; user < visits.users(); user++) {
      Bytes record = out.begin();
      int frame = record.beginFrame();
      record.putString(visits.id(user, entry.user));
      record.putNumber(kinds);
      for (int kind = 0; kind < kinds; kind++) {
        record.putNumber(logins[user * kinds + kind]);
      }
      record.putNumber(0);
      record.putNumber(kinds);
      for (int kind = 0; kind < kinds; kind++) {
        record.putNumber(keys[user * kinds + kind]);
      }
      record.putNumber(0);
      entry.first = firsts[user];
      entry.last = lasts[user];
      entry.writeStoredTimes(record);
      earliest = Math.min(earliest, entry.first);
      latest = Math.max(latest, entry.last);
      record.endFrame(frame);
      out.end(HiveHash.partOf(entry.user, out.parts()));
    }
  }

  /** Tells the summary the period of all the users who were written. */
  void countPeriod(Counters counters) {
    if (earliest <= latest) {
      counters.add(Group.LOGIN_TIMES, Long.toString(earliest), 1);
      counters.add(Group.LOGIN_TIMES, Long.toString(latest), 1);
    }
  }

  private void reset(int users) {
    int size = Math.multiplyExact(users, kinds);
    logins = LongArrays.grow(logins, size, 0);
    keys = IntArrays.grow(keys, size, 0);
    firsts = LongArrays.grow(firsts, users, 0);
    lasts = LongArrays.grow(lasts, users, 0);
    Arrays.fill(logins, 0, size, 0);
    Arrays.fill(keys, 0, size, 0);
    Arrays.fill(firsts, 0, users, VisitEntry.NO_FIRST);
    Arrays.fill(lasts, 0, users, VisitEntry.NO_LAST);
  }
}
