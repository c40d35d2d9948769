package dev.kindred.visit;

import dev.kindred.block.Facts;
import dev.kindred.block.Facts.Topic;
import dev.kindred.kernel.IpKey;
import dev.kindred.kernel.IpLists;
import dev.kindred.kernel.Slice;
import dev.kindred.model.Count;

/** Counts IPs for the summary, and names the busiest and the crowded ones. */
final class IpCensus {
  private IpCensus() {}

  static void take(IpLists lists, int maxIpUsers, Facts facts) {
    long[] byPowerOfTwo = new long[Integer.SIZE];
    long[] linksByPowerOfTwo = new long[Integer.SIZE];
    long shared = 0;
    long crowded = 0;
    long links = 0;
    for (int ip = 0; ip < lists.ips(); ip++) {
      int users = lists.usersOf(ip);
      int power = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(users);
      byPowerOfTwo[power]++;
      linksByPowerOfTwo[power] += users * (users - 1L);
      if (users > 1) {
        name(Topic.BUSIEST_IPS, lists, ip, facts);
        if (users > maxIpUsers) {
          name(Topic.CROWDED_IPS, lists, ip, facts);
          crowded++;
        } else {
          shared++;
          links += users * (users - 1L);
        }
      }
    }
    facts.add(Count.IPS, lists.ips());
    facts.add(Count.SHARED_IPS, shared);
    facts.add(Count.CROWDED_IPS, crowded);
    facts.add(Count.LINKS, links);
    for (int power = 0; power < byPowerOfTwo.length; power++) {
      facts.add(Topic.USERS_PER_IP, Long.toString(1L << power), byPowerOfTwo[power]);
      facts.add(Topic.LINKS_BY_USERS_PER_IP, Long.toString(1L << power), linksByPowerOfTwo[power]);
    }
  }

  private static void name(Topic topic, IpLists lists, int ip, Facts facts) {
    if (facts.hasRoomFor(topic, lists.usersOf(ip))) {
      facts.add(topic, IpKey.text(lists.key(ip, new Slice())), lists.usersOf(ip));
    }
  }
}
