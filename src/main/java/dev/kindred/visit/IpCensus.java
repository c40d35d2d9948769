package dev.kindred.visit;

import dev.kindred.block.Facts;
import dev.kindred.block.Facts.Topic;
import dev.kindred.block.Task;
import dev.kindred.kernel.IpKey;
import dev.kindred.kernel.IpLists;
import dev.kindred.kernel.Slice;
import dev.kindred.model.Count;
import it.unimi.dsi.fastutil.ints.IntList;

/** Counts a task's IPs for the summary, and names the busiest and the crowded ones. */
final class IpCensus {
  private final Facts facts;
  private final int maxIpUsers;
  private final long[] byPowerOfTwo = new long[Integer.SIZE];
  private final long[] linksByPowerOfTwo = new long[Integer.SIZE];
  private long ips;
  private long shared;
  private long crowded;
  private long links;

  IpCensus(Task task, int maxIpUsers) {
    facts = task.facts();
    this.maxIpUsers = maxIpUsers;
    task.atEnd(this::finish);
  }

  /** Counts all the lists' IPs. Those with several users must all be among {@code some}. */
  void take(IpLists lists, IntList some) {
    ips += lists.ips();
    for (int i = 0; i < some.size(); i++) {
      if (lists.usersOf(some.getInt(i)) > 1) {
        count(lists, some.getInt(i));
      }
    }
  }

  private void count(IpLists lists, int ip) {
    int users = lists.usersOf(ip);
    int power = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(users);
    byPowerOfTwo[power]++;
    linksByPowerOfTwo[power] += users * (users - 1L);
    name(Topic.BUSIEST_IPS, lists, ip);
    if (users > maxIpUsers) {
      name(Topic.CROWDED_IPS, lists, ip);
      crowded++;
    } else {
      shared++;
      links += users * (users - 1L);
    }
  }

  private void name(Topic topic, IpLists lists, int ip) {
    if (facts.hasRoomFor(topic, lists.usersOf(ip))) {
      facts.add(topic, IpKey.text(lists.key(ip, new Slice())), lists.usersOf(ip));
    }
  }

  private void finish() {
    byPowerOfTwo[0] = ips - shared - crowded;
    facts.add(Count.IPS, ips);
    facts.add(Count.SHARED_IPS, shared);
    facts.add(Count.CROWDED_IPS, crowded);
    facts.add(Count.LINKS, links);
    for (int power = 0; power < byPowerOfTwo.length; power++) {
      facts.add(Topic.USERS_PER_IP, Long.toString(1L << power), byPowerOfTwo[power]);
      facts.add(Topic.LINKS_BY_USERS_PER_IP, Long.toString(1L << power), linksByPowerOfTwo[power]);
    }
  }
}
