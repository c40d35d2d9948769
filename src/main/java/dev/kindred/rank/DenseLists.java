package dev.kindred.rank;

import dev.kindred.score.Scoring;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * The lists that hold a good part of a shard's users, as bit sets. Where many users are each on a
 * few of many such lists, as behind a mobile carrier, no two have the same set, and a walk would be
 * quadratic. Bit sets are added up 64 users at a time.
 *
 * <p>Only the few users who are on several of the lists are scored one by one. The others are taken
 * in their order of rank, until there are enough.
 */
final class DenseLists {
  /** A list is dense if it holds one in this many of the shard's users. */
  private static final int USERS_PER_MEMBER = 256;

  private static final int WORDS_AT_ONCE = 32;

  private final Shard shard;
  private final Scoring scoring;
  private final int words;
  private final Long2ObjectOpenHashMap<long[]> bitSets = new Long2ObjectOpenHashMap<>();
  private final Long2ObjectOpenHashMap<long[]> byFewestKeys = new Long2ObjectOpenHashMap<>();
  private final int[] taken = new int[WORDS_AT_ONCE * Long.SIZE + 1];
  private long[] memberOf = {};

  // The lists that are being added up, the rarest first.
  private long[][] sets = {};
  private int[] sizes = {};
  private double[] weights = {};

  // The users who are on exactly one of them, on exactly two, and on more.
  private long[] onOne = {};
  private long[] onTwo = {};
  private long[] onMore = {};
  private int usersOnOne;
  private int usersOnTwo;

  DenseLists(Shard shard, Scoring scoring) {
    this.shard = shard;
    this.scoring = scoring;
    words = shard.users() / Long.SIZE + 1;
  }

  boolean isDense(long list) {
    return (long) Shard.size(list) * USERS_PER_MEMBER >= shard.users();
  }

  /** Says whether adding up these lists is quicker than walking this many members. */
  boolean beatsWalking(int from, int to, long members) {
    return to - from > 1 && isDense(shard.lists[from]) && (long) (to - from) * words < 4 * members;
  }

  /** Returns a dense list as a set of users' numbers. */
  long[] bitSet(long list) {
    long[] bits = bitSets.get(list);
    if (bits == null) {
      bits = new long[words];
      memberOf = LongArrays.ensureCapacity(memberOf, shard.users());
      for (int at = Shard.start(list), end = at + Shard.size(list); at < end; at++) {
        int user = Shard.user(shard.members[at]);
        bits[user >>> 6] |= 1L << user;
        memberOf[user] = shard.members[at];
      }
      bitSets.put(list, bits);
    }
    return bits;
  }

  static boolean holds(long[] bits, int user) {
    return (bits[user >>> 6] & (1L << user)) != 0;
  }

  /**
   * Offers at least the {@code wanted} best matches of somebody who is on lists {@code [from, to)}
   * alone, and returns the number of all matches.
   */
  int gather(int from, int to, int userKeys, int wanted, BestMatches best) {
    addUp(from, to);
    best.clear();
    int candidates = offerEach(onMore, userKeys, best);
    boolean twoByWeight = scoring.hasScore() && !scoring.needsKeyCounts();
    if (twoByWeight) { // Their score depends on which two lists they are on.
      candidates += offerEach(onTwo, userKeys, best);
    }
    best.groupByHint();
    for (int shared = twoByWeight ? 1 : 2; shared > 0 && scoring.isMatch(shared); shared--) {
      long[] users = shared == 2 ? onTwo : onOne;
      if (scoring.needsKeyCounts()) {
        for (int i = from; i < to; i++) {
          offerFewestKeys(users, shard.lists[i], shared, userKeys, wanted, best);
        }
      } else {
        offerInOrder(
            users, shared, scoring.hasScore() ? wanted : (long) wanted - best.count(), best);
      }
      candidates += shared == 2 ? usersOnTwo : usersOnOne;
    }
    return candidates;
  }

  private void addUp(int from, int to) {
    sets = new long[to - from][];
    sizes = new int[sets.length];
    weights = new double[sets.length];
    for (int i = 0; i < sets.length; i++) {
      sets[i] = bitSet(shard.lists[from + i]);
      sizes[i] = Shard.size(shard.lists[from + i]);
      weights[i] = scoring.weight(sizes[i]);
    }
    if (onOne.length == 0) {
      onOne = new long[words];
      onTwo = new long[words];
      onMore = new long[words];
    }
    int ones = 0;
    int twos = 0;
    for (int word = 0; word < words; word++) {
      long once = 0;
      long twice = 0;
      long thrice = 0;
      for (long[] set : sets) {
        thrice |= twice & set[word];
        twice |= once & set[word];
        once |= set[word];
      }
      onOne[word] = once & ~twice;
      onTwo[word] = twice & ~thrice;
      onMore[word] = thrice;
      ones += Long.bitCount(once & ~twice);
      twos += Long.bitCount(twice & ~thrice);
    }
    usersOnOne = ones;
    usersOnTwo = twos;
  }

  /** Scores and offers each of these users, and returns how many are matches. */
  private int offerEach(long[] users, int userKeys, BestMatches best) {
    int before = best.count();
    for (int word = 0; word < words; word++) {
      for (long left = users[word]; left != 0; left &= left - 1) {
        offer(word * Long.SIZE + Long.numberOfTrailingZeros(left), userKeys, best);
      }
    }
    return best.count() - before;
  }

  private void offer(int user, int userKeys, BestMatches best) {
    int shared = 0;
    int rarest = Integer.MAX_VALUE;
    double weight = 0;
    for (int i = 0; i < sets.length; i++) { // Whether a list holds the user cannot be predicted.
      int held = (int) (sets[i][user >>> 6] >>> user) & 1;
      shared += held;
      weight += held * weights[i];
      rarest = Math.min(rarest, sizes[i] | ((held - 1) >>> 1));
    }
    if (scoring.isMatch(shared)) {
      int otherKeys = shard.userKeys(memberOf[user]);
      double score = scoring.score(weight, shared, userKeys + otherKeys);
      best.reserve(1);
      best.offer(
          best.append(memberOf[user], score, shared, rarest), BestMatches.hint(shared, otherKeys));
    }
  }

  /**
   * Offers the best of some users who all share as many keys. They rank by their rarest list and
   * then by id, so each list in turn takes its own out of the set.
   */
  private void offerInOrder(long[] users, int shared, long wanted, BestMatches best) {
    long left = wanted;
    long ofThisSize = 0;
    for (int i = 0; i < sets.length; i++) {
      ofThisSize = i > 0 && sizes[i] == sizes[i - 1] ? ofThisSize : left;
      left -= offerFirst(users, i, shared, ofThisSize, best);
    }
  }

  /** Offers up to {@code most} of the users who are on one list, and returns how many. */
  private int offerFirst(long[] users, int list, int shared, long most, BestMatches best) {
    double score = shared * weights[list];
    int offered = 0;
    best.reserve(sizes[list]);
    for (int from = 0; from < words && offered < most; from += WORDS_AT_ONCE) {
      int count = takeOut(users, sets[list], from);
      for (int i = 0; i < count; i++) {
        best.offer(best.append(memberOf[taken[i]], score, shared, sizes[list]), offered + i > 0);
      }
      offered += count;
    }
    return offered;
  }

  /** Moves a set's users in some words from {@code users} to {@link #taken}, and counts them. */
  private int takeOut(long[] users, long[] set, int from) {
    int count = 0;
    for (int word = from, to = Math.min(from + WORDS_AT_ONCE, words); word < to; word++) {
      long found = users[word] & set[word];
      users[word] ^= found;
      // Most words have one user or none, and which cannot be predicted. So the first is always
      // written, and counted only if it is there.
      taken[count] = word * Long.SIZE + Long.numberOfTrailingZeros(found);
      count += (int) ((found | -found) >>> 63);
      for (found &= found - 1; found != 0; found &= found - 1) {
        taken[count++] = word * Long.SIZE + Long.numberOfTrailingZeros(found);
      }
    }
    return count;
  }

  /**
   * Under Jaccard, the best of some users who all share as many keys are those with the fewest
   * keys. This offers a list's best, and takes all of its users out of the set.
   */
  private void offerFewestKeys(
      long[] users, long list, int shared, int userKeys, int wanted, BestMatches best) {
    long[] members = byFewestKeys.computeIfAbsent(list, this::sortByKeys);
    best.reserve(members.length);
    for (int i = 0, offered = 0; i < members.length && offered < wanted; i++) {
      if (holds(users, Shard.user(members[i]))) {
        double score = scoring.score(shared, shared, userKeys + shard.userKeys(members[i]));
        best.offer(best.append(members[i], score, shared, members.length), offered++ > 0);
      }
    }
    long[] set = bitSet(list);
    for (int word = 0; shared > 1 && word < words; word++) {
      users[word] &= ~set[word];
    }
  }

  private long[] sortByKeys(long list) {
    long[] members =
        Arrays.copyOfRange(shard.members, Shard.start(list), Shard.start(list) + Shard.size(list));
    LongArrays.mergeSort(members, (a, b) -> Integer.compare(shard.userKeys(a), shard.userKeys(b)));
    return members;
  }
}
