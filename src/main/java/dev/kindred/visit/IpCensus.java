package dev.kindred.visit;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Count;
import dev.kindred.shuffle.Counters;
import dev.kindred.shuffle.Counters.Group;
import dev.kindred.shuffle.Task;
import it.unimi.dsi.fastutil.ints.IntList;

/** Counts a task's IPs for the summary, and names the busiest and the crowded ones. */
final class IpCensus {
  private final Counters counters;
  private final int maxIpUsers;
  private final long[] byPowerOfTwo = new long[Integer.SIZE];
  private final long[] linksByPowerOfTwo = new long[Integer.SIZE];
  private long ips;
  private long shared;
  private long crowded;
  private long links;

  IpCensus(Task task, int maxIpUsers) {
    counters = task.counters();
    this.maxIpUsers = maxIpUsers;
    task.atEnd(this::finish);
  }

  /** Counts all the lists' IPs. Those with several users must all be among {@code some}. */
  void take(KeyLists lists, IntList some) {
    ips += lists.ips();
    for (int i = 0; i < some.size(); i++) {
      if (lists.usersOf(some.getInt(i)) > 1) {
        count(lists, some.getInt(i));
      }
    }
  }

  private void count(KeyLists lists, int ip) {
    int users = lists.usersOf(ip);
    int power = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(users);
    byPowerOfTwo[power]++;
    linksByPowerOfTwo[power] += users * (users - 1L);
    name(Group.BUSIEST_IPS, lists, ip);
    if (users > maxIpUsers) {
      name(Group.CROWDED_IPS, lists, ip);
      crowded++;
    } else {
      shared++;
      links += users * (users - 1L);
    }
  }

  private void name(Group group, KeyLists lists, int ip) {
    if (counters.hasRoomFor(group, lists.usersOf(ip))) {
      counters.add(group, Keys.text(lists.key(ip, new Slice())), lists.usersOf(ip));
    }
  }

  private void finish() {
    byPowerOfTwo[0] = ips - shared - crowded;
    counters.add(Count.IPS, ips);
    counters.add(Count.SHARED_IPS, shared);
    counters.add(Count.CROWDED_IPS, crowded);
    counters.add(Count.LINKS, links);
    for (int power = 0; power < byPowerOfTwo.length; power++) {
      counters.add(Group.USERS_PER_IP, Long.toString(1L << power), byPowerOfTwo[power]);
      counters.add(
          Group.LINKS_BY_USERS_PER_IP, Long.toString(1L << power), linksByPowerOfTwo[power]);
    }
  }
}
