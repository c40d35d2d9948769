package dev.kindred.list;

import dev.kindred.address.Keys;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Count;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Counters.Group;
import dev.kindred.shuffle.task.Task;
import it.unimi.dsi.fastutil.ints.IntList;

/** Counts a task's keys for the summary, and names the busiest and the crowded ones. */
final class KeyCensus {
  private final Counters counters;
  private final int mostUsers;
  private final long[] byPowerOfTwo = new long[Integer.SIZE];
  private final long[] linksByPowerOfTwo = new long[Integer.SIZE];
  private long keys;
  private long shared;
  private long crowded;
  private long links;

  KeyCensus(Task task, int mostUsers) {
    counters = task.counters();
    this.mostUsers = mostUsers;
    task.atEnd(this::finish);
  }

  /** Counts all the lists' keys. Those with several users must all be among {@code some}. */
  void take(KeyLists lists, IntList some) {
    keys += lists.keys();
    for (int i = 0; i < some.size(); i++) {
      if (lists.usersOf(some.getInt(i)) > 1) {
        count(lists, some.getInt(i));
      }
    }
  }

  private void count(KeyLists lists, int key) {
    int users = lists.usersOf(key);
    int power = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(users);
    byPowerOfTwo[power]++;
    linksByPowerOfTwo[power] += users * (users - 1L);
    name(Group.BUSIEST_IPS, lists, key);
    if (users > mostUsers) {
      name(Group.CROWDED_IPS, lists, key);
      crowded++;
    } else {
      shared++;
      links += users * (users - 1L);
    }
  }

  private void name(Group group, KeyLists lists, int key) {
    if (counters.hasRoomFor(group, lists.usersOf(key))) {
      Slice text = lists.key(key, new Slice());
      counters.add(group, Keys.kind(text) + " " + Keys.text(text), lists.usersOf(key));
    }
  }

  private void finish() {
    byPowerOfTwo[0] = keys - shared - crowded;
    counters.add(Count.IPS, keys);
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
