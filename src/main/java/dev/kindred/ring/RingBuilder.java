package dev.kindred.ring;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Chains;
import dev.kindred.bytes.Slice;
import dev.kindred.model.IdOrder;
import dev.kindred.model.Ring;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Joins users into rings, from single matches or from rings that were built elsewhere. */
public final class RingBuilder {
  // A union-find forest over the users' numbers. Only a root's entries in the other arrays hold:
  // its ring's matches, the strength of the strongest, and that match's two users, smaller id
  // first.
  private final ByteTable users = new ByteTable();
  private int[] parent = new int[64];
  private long[] matches = new long[64];
  private long[] strength = new long[64];
  private long[] pair = new long[64];
  private final Slice left = new Slice();
  private final Slice right = new Slice();

  /** Returns roughly the heap in use. */
  public long bytes() {
    return users.bytes() + 56L * users.size();
  }

  public void addMatch(Slice user, Slice other, int sharedIps, int rarestIpUsers) {
    add(number(user), number(other), 1, sharedIps, rarestIpUsers);
  }

  public void addRing(Ring ring) {
    int user = number(Slice.of(ring.getStrongestUser()));
    int other = number(Slice.of(ring.getStrongestOther()));
    add(user, other, ring.getMatches(), ring.getSharedIps(), ring.getRarestIpUsers());
    for (String id : ring.getUsers()) {
      join(user, number(Slice.of(id)));
    }
  }

  /** Hands over every ring, and forgets them. */
  public void drain(Consumer<Ring> out) {
    var members = new Chains();
    int[] groupOfRoot = new int[users.size()];
    int groups = 0;
    for (int user = 0; user < users.size(); user++) {
      int root = root(user);
      if (groupOfRoot[root] == 0) {
        groupOfRoot[root] = ++groups;
      }
      members.add(groupOfRoot[root] - 1);
    }
    for (int group = 0; group < groups; group++) {
      List<String> ids = new ArrayList<>(members.size(group));
      for (int user = members.first(group); user != Chains.END; user = members.next(user)) {
        ids.add(id(user));
      }
      ids.sort(IdOrder::compare);
      int root = root(members.first(group));
      out.accept(
          new Ring(
              ids,
              matches[root],
              id((int) (pair[root] >>> 32)),
              id((int) pair[root]),
              (int) (strength[root] >>> 32),
              Integer.MAX_VALUE - (int) strength[root]));
    }
    users.clear();
  }

  private void add(int user, int other, long count, int sharedIps, int rarestIpUsers) {
    int root = join(user, other);
    matches[root] += count;
    long its = ((long) sharedIps << 32) | (Integer.MAX_VALUE - rarestIpUsers);
    if (its >= strength[root]) {
      boolean inOrder = compare(user, other) < 0;
      compete(root, its, inOrder ? ((long) user << 32) | other : ((long) other << 32) | user);
    }
  }

  private int join(int user, int other) {
    int root = root(user);
    int absorbed = root(other);
    if (root != absorbed) {
      if (matches[root] < matches[absorbed]) {
        return join(absorbed, root);
      }
      parent[absorbed] = root;
      matches[root] += matches[absorbed];
      compete(root, strength[absorbed], pair[absorbed]);
    }
    return root;
  }

  private void compete(int root, long itsStrength, long itsPair) {
    if (itsStrength > strength[root]
        || (itsStrength == strength[root] && comparePairs(itsPair, pair[root]) < 0)) {
      strength[root] = itsStrength;
      pair[root] = itsPair;
    }
  }

  private int comparePairs(long a, long b) {
    int order = compare((int) (a >>> 32), (int) (b >>> 32));
    return order != 0 ? order : compare((int) a, (int) b);
  }

  private int compare(int a, int b) {
    return users.get(a, left).compare(users.get(b, right));
  }

  private int root(int user) {
    int at = user;
    while (parent[at] != at) {
      parent[at] = parent[parent[at]];
      at = parent[at];
    }
    return at;
  }

  private int number(Slice id) {
    int known = users.size();
    int user = users.add(id);
    if (user == known) {
      if (user == parent.length) {
        parent = Arrays.copyOf(parent, 2 * user);
        matches = Arrays.copyOf(matches, 2 * user);
        strength = Arrays.copyOf(strength, 2 * user);
        pair = Arrays.copyOf(pair, 2 * user);
      }
      parent[user] = user;
      matches[user] = 0;
      strength[user] = 0;
      pair[user] = 0;
    }
    return user;
  }

  private String id(int user) {
    return users.get(user, left).toString();
  }
}
