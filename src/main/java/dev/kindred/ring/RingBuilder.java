package dev.kindred.ring;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Chains;
import dev.kindred.bytes.Slice;
import dev.kindred.model.IdOrder;
import dev.kindred.model.Ring;
import dev.kindred.ranking.RankingDecoder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ObjDoubleConsumer;

/** Joins users into rings, from single matches or from rings that were built elsewhere. */
public final class RingBuilder {
  private final Rings rule;

  // A union-find forest over the users' numbers. Only a root's entries in the other arrays hold:
  // the number of its ring's matches, and of the strongest match its affinity (or 0), its strength
  // (shared IPs, then rarity) and its two users (the smaller id first).
  private final ByteTable users = new ByteTable();
  private int[] parent = new int[64];
  private long[] matches = new long[64];
  private double[] score = new double[64];
  private long[] strength = new long[64];
  private long[] pair = new long[64];
  private long crowdedMatches;
  private final Slice left = new Slice();
  private final Slice right = new Slice();

  public RingBuilder(Rings rule) {
    this.rule = rule;
  }

  /** Returns roughly the heap in use. */
  long bytes() {
    return users.bytes() + 72L * users.size();
  }

  /** Returns how many matches since the last drain had only too busy IPs to be followed. */
  public long crowdedMatches() {
    return crowdedMatches;
  }

  /** Joins the two users of the match that a decoder is at, if the rule follows it. */
  public void addMatch(RankingDecoder match) {
    addMatch(match.user(), match.other(), match.shared(), match.rarest(), match.score());
  }

  void addMatch(Slice user, Slice other, int sharedIps, int rarestIpUsers, double itsScore) {
    if (rule.follows(sharedIps, rarestIpUsers, itsScore)) {
      double affinity = rule.followsAffinities() ? itsScore : 0;
      add(number(user), number(other), 1, affinity, strength(sharedIps, rarestIpUsers));
    } else if (rule.isStrong(sharedIps, itsScore)) {
      crowdedMatches++;
    }
  }

  void addRing(Ring ring, double affinity) {
    int user = number(Slice.of(ring.getStrongestUser()));
    int other = number(Slice.of(ring.getStrongestOther()));
    add(
        user,
        other,
        ring.getMatches(),
        affinity,
        strength(ring.getSharedIps(), ring.getRarestIpUsers()));
    for (String id : ring.getUsers()) {
      join(user, number(Slice.of(id)));
    }
  }

  /** Hands over every ring with the affinity of its strongest match, or 0, and forgets them. */
  public void drain(ObjDoubleConsumer<Ring> out) {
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
              Integer.MAX_VALUE - (int) strength[root]),
          score[root]);
    }
    users.clear();
    crowdedMatches = 0;
  }

  private static long strength(int sharedIps, int rarestIpUsers) {
    return ((long) sharedIps << 32) | (Integer.MAX_VALUE - rarestIpUsers);
  }

  private void add(int user, int other, long count, double itsScore, long itsStrength) {
    int root = join(user, other);
    matches[root] += count;
    if (compareToStrongest(root, itsScore, itsStrength) >= 0) {
      boolean inOrder = compare(user, other) < 0;
      long itsPair = inOrder ? ((long) user << 32) | other : ((long) other << 32) | user;
      compete(root, itsScore, itsStrength, itsPair);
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
      compete(root, score[absorbed], strength[absorbed], pair[absorbed]);
    }
    return root;
  }

  private void compete(int root, double itsScore, long itsStrength, long itsPair) {
    int order = compareToStrongest(root, itsScore, itsStrength);
    if (order > 0 || (order == 0 && comparePairs(itsPair, pair[root]) < 0)) {
      score[root] = itsScore;
      strength[root] = itsStrength;
      pair[root] = itsPair;
    }
  }

  private int compareToStrongest(int root, double itsScore, long itsStrength) {
    int order = Double.compare(itsScore, score[root]);
    return order != 0 ? order : Long.compare(itsStrength, strength[root]);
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
        score = Arrays.copyOf(score, 2 * user);
        strength = Arrays.copyOf(strength, 2 * user);
        pair = Arrays.copyOf(pair, 2 * user);
      }
      parent[user] = user;
      matches[user] = 0;
      score[user] = 0;
      strength[user] = 0;
      pair[user] = 0;
    }
    return user;
  }

  private String id(int user) {
    return users.get(user, left).toString();
  }
}
