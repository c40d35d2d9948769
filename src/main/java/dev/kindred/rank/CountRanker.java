package dev.kindred.rank;

import dev.kindred.bytes.Bytes;
import dev.kindred.model.MatchOptions;
import dev.kindred.score.Scoring;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Ranks users by their shared keys, in time that follows the output and not the size of hot keys.
 *
 * <p>A user's short lists are walked. The hot ones are not: their {@link HotMatches} are worked out
 * once for everybody who has the same hot lists, and only those who were met on the walk are looked
 * up in them. That is exact, since a further shared key never makes a match worse. Whoever was not
 * met, and is not among the best {@code top + 1} hot matches, has {@code top} others ahead.
 */
final class CountRanker implements Ranker {
  private static final int NOBODY = -1;
  private static final int HOT_OVER_WALKED = 4;
  private static final int LONGEST_SHORT_WALK = 128;
  private static final int CACHE_BYTES = 24 << 20;

  private final Shard shard;
  private final Scoring scoring;
  private final MatchEncoder encoder;
  private final int top;
  private final int hotTop;
  private final int smallestHotList;

  // Bit u of `met` is set if user u was met on the walk. No bit is set between calls of gather().
  // On a long walk indexOf[u] is then u's index in `best`. The bits stay in cache and indexOf does
  // not, so a short walk searches `best` instead.
  // While lists are added up, best.score holds weights.
  private final BestMatches best = new BestMatches();
  private final long[] met;
  private final int[] indexOf;
  private boolean longWalk;
  private int[] sharingSeveral = new int[16];

  private int[] onHotLists = {};
  private int candidates;

  // The last subject's ranking is its own matches in `best`, merged with the hot ones that they do
  // not replace.
  private int ownMatches;
  private @Nullable HotMatches hot;
  private final IntArrayList replaced = new IntArrayList();

  // Hot matches are kept from the second time that their lists come, since most in a pool never do.
  private final Map<LongArrayList, HotMatches> hotCache = new HashMap<>();
  private final BitSet seenHashes = new BitSet();
  private long cachedBytes;
  private final Bytes scratch = new Bytes();
  private final DenseLists dense;

  CountRanker(Shard shard, MatchOptions options) {
    this.shard = shard;
    scoring = new Scoring(options);
    dense = new DenseLists(shard, scoring);
    encoder = new MatchEncoder(shard, scoring);
    top = options.top();
    hotTop = (int) Math.min(top + 1L, MatchOptions.ALL);
    smallestHotList = Math.max(128, Math.min(top, 1024));
    met = new long[shard.users() / Long.SIZE + 1];
    indexOf = new int[shard.users()];
  }

  @Override
  public int rank(int subject) {
    long member = shard.subject(subject);
    int user = Shard.user(member);
    int from = shard.firstList(subject);
    int to = shard.firstList(subject + 1);
    LongArrays.quickSort(shard.lists, from, to); // The rarest first.
    int userKeys = shard.userKeys(member);
    int firstHot = firstHot(from, from, to);
    hot = firstHot < to ? hotMatches(firstHot, to, userKeys) : null;
    gather(user, userKeys, from, firstHot, to, hot);
    ownMatches = best.keep(top);
    return hot == null
        ? ownMatches
        : (int) Math.min((long) ownMatches + hot.members.length - replaced.size(), top);
  }

  @Override
  public void writeMatches(int kept, Bytes out) {
    if (hot == null) {
      encoder.write(best, 0, kept, out);
    } else {
      hot.writeMerged(best, ownMatches, replaced, kept, encoder, out);
    }
  }

  @Override
  public int candidates() {
    return candidates;
  }

  /** Returns the first list, from {@code earliest} on, that dwarfs all before it; or {@code to}. */
  private int firstHot(int from, int earliest, int to) {
    long walked = 0;
    for (int i = from; i < to; i++) {
      int size = Shard.size(shard.lists[i]);
      if (i >= earliest && size > smallestHotList && size > HOT_OVER_WALKED * walked) {
        return i;
      }
      walked += size;
    }
    return to;
  }

  private HotMatches hotMatches(int from, int to, int userKeys) {
    var key = new LongArrayList(to - from + 1);
    key.addElements(0, shard.lists, from, to - from);
    key.add(userKeys);
    HotMatches matches = hotCache.get(key);
    if (matches == null) {
      int hotter = firstHot(from, from + 1, to);
      if (dense.beatsWalking(from, to, members(from, hotter))) {
        candidates = dense.gather(from, to, userKeys, hotTop, best);
      } else {
        HotMatches base = hotter < to ? hotMatches(hotter, to, userKeys) : null;
        gather(NOBODY, userKeys, from, hotter, to, base);
        if (base != null) {
          offerNotReplaced(base);
        }
      }
      matches = new HotMatches(best, best.keep(hotTop), candidates, encoder, scratch);
      cache(key, matches);
    }
    return matches;
  }

  private void cache(LongArrayList lists, HotMatches matches) {
    int hash = HashCommon.mix(lists.hashCode()) >>> Byte.SIZE;
    if (seenHashes.get(hash)) {
      cachedBytes += matches.bytes() + (long) Long.BYTES * lists.size();
      if (cachedBytes > CACHE_BYTES) {
        hotCache.clear();
        cachedBytes = 0;
      }
      hotCache.put(lists, matches);
    }
    seenHashes.set(hash);
  }

  /**
   * Offers to {@code best} those who are met on a walk of lists {@code [from, firstHot)}, and
   * counts all candidates. {@code base} stands for lists {@code [firstHot, to)}, if there are any.
   */
  private void gather(
      int user, int userKeys, int from, int firstHot, int to, @Nullable HotMatches base) {
    best.clear();
    longWalk = members(from, firstHot) > LONGEST_SHORT_WALK;
    if (user != NOBODY) {
      reserve(1);
      long self = (long) user << 32;
      remember(self, best.append(self, 0, 0, 0));
    }
    int firstOther = best.count();
    int remembered = firstOther;
    for (int i = from; i < firstHot; i++) {
      reserve(Shard.size(shard.lists[i]));
      boolean remember = i + 1 < to; // Nothing is checked against the last.
      walk(shard.lists[i], remember);
      remembered = remember ? best.count() : remembered;
    }
    int walked = best.count();
    candidates = base == null ? 0 : base.candidates - probe(firstHot, to);
    candidates +=
        scoring.needsKeyCounts()
            ? offerAll(firstOther, walked, userKeys)
            : offerPlain(firstOther, walked);
    if (base != null) {
      findReplaced(base);
    }
    for (int match = 0; match < remembered; match++) {
      met[Shard.user(best.other[match]) >>> 6] = 0;
    }
  }

  private long members(int fromList, int toList) {
    long members = 0;
    for (int i = fromList; i < toList; i++) {
      members += Shard.size(shard.lists[i]);
    }
    return members;
  }

  private void walk(long list, boolean remember) {
    int size = Shard.size(list);
    double weight = scoring.weight(size);
    for (int at = Shard.start(list), end = at + size; at < end; at++) {
      long member = shard.members[at];
      if (isMet(member)) {
        int match = matchOf(member);
        best.score[match] += weight;
        best.shared[match]++;
      } else {
        int match = best.append(member, weight, 1, size);
        if (remember) {
          remember(member, match);
        }
      }
    }
  }

  /** Adds the hot lists to those who were met, and returns how many match on those lists alone. */
  private int probe(int firstHot, int to) {
    onHotLists = IntArrays.grow(onHotLists, best.count(), 0);
    Arrays.fill(onHotLists, 0, best.count(), 0);
    for (int i = firstHot; i < to; i++) {
      long list = shard.lists[i];
      long[] bits = dense.isDense(list) ? dense.bitSet(list) : null;
      double weight = scoring.weight(Shard.size(list));
      for (int match = 0; match < best.count(); match++) {
        int other = Shard.user(best.other[match]);
        if (bits != null ? DenseLists.holds(bits, other) : shard.find(other, list) >= 0) {
          best.score[match] += weight;
          best.shared[match]++;
          onHotLists[match]++;
        }
      }
    }
    int matches = 0;
    for (int match = 0; match < best.count(); match++) {
      matches += scoring.isMatch(onHotLists[match]) ? 1 : 0;
    }
    return matches;
  }

  /**
   * Offers those who were met on the walk, and returns how many are matches. Those who share one IP
   * were met in their order of rank, list by list, so once there are enough the rest are only
   * counted.
   */
  private int offerPlain(int from, int to) {
    int several = 0;
    for (int match = from; match < to; match++) {
      sharingSeveral[several] = match;
      several += (1 - best.shared[match]) >>> 31;
    }
    int offered = 0;
    for (int i = 0; i < several; i++) {
      int shared = best.shared[sharingSeveral[i]];
      if (scoring.isMatch(shared)) {
        best.offer(sharingSeveral[i], Math.max(BestMatches.HINTS - shared, 0));
        offered++;
      }
    }
    best.groupByHint();
    if (!scoring.isMatch(1)) {
      return offered;
    }
    long wanted = scoring.hasScore() ? hotTop : hotTop - offered; // A weight may beat a count.
    int lastSize = 0;
    long lastOther = 0;
    for (int match = from; match < to && (wanted > 0 || best.rarest[match] == lastSize); match++) {
      if (best.shared[match] == 1) {
        best.offer(match, best.rarest[match] == lastSize && best.other[match] > lastOther);
        lastSize = best.rarest[match];
        lastOther = best.other[match];
        wanted--;
      }
    }
    return to - from;
  }

  /** Like {@link #offerPlain}, for Jaccard, where the walk's order says less. */
  private int offerAll(int from, int to, int userKeys) {
    int offered = 0;
    for (int match = from; match < to; match++) {
      int shared = best.shared[match];
      if (scoring.isMatch(shared)) {
        int otherKeys = shard.userKeys(best.other[match]);
        best.score[match] = scoring.score(best.score[match], shared, userKeys + otherKeys);
        best.offer(match, BestMatches.hint(shared, otherKeys));
        offered++;
      }
    }
    best.groupByHint();
    return offered;
  }

  private void findReplaced(HotMatches base) {
    replaced.clear();
    for (int place = 0; place < base.members.length; place++) {
      if (isMet(base.members[place])) {
        replaced.add(place);
      }
    }
  }

  private void offerNotReplaced(HotMatches base) {
    best.reserve(base.members.length);
    for (int place = 0, skipped = 0; place < base.members.length; place++) {
      if (skipped < replaced.size() && replaced.getInt(skipped) == place) {
        skipped++;
      } else {
        int match =
            best.append(
                base.members[place], base.score[place], base.shared[place], base.rarest[place]);
        best.offer(match, place > skipped);
      }
    }
  }

  private boolean isMet(long member) {
    return (met[Shard.user(member) >>> 6] & (1L << Shard.user(member))) != 0;
  }

  private void remember(long member, int match) {
    met[Shard.user(member) >>> 6] |= 1L << Shard.user(member);
    if (longWalk) {
      indexOf[Shard.user(member)] = match;
    }
  }

  /** Returns the index in {@code best} of somebody who was met. */
  private int matchOf(long member) {
    if (longWalk) {
      return indexOf[Shard.user(member)];
    }
    int match = 0;
    while (Shard.user(best.other[match]) != Shard.user(member)) {
      match++;
    }
    return match;
  }

  private void reserve(int more) {
    best.reserve(more);
    sharingSeveral = IntArrays.grow(sharingSeveral, best.count() + more, 0);
  }
}
