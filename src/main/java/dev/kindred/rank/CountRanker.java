package dev.kindred.rank;

import dev.kindred.model.MatchOptions;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.HashMap;
import java.util.Map;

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
  private static final int CACHED_MATCHES = 1 << 20;

  private final Shard shard;
  private final Scoring scoring;
  private final int top;
  private final int hotTop;
  private final int smallestHotList;

  // Bit u of `met` is set if user u was met on the walk. No bit is set between calls of gather().
  // On a long walk indexOf[u] is then u's index in `best`. The bits stay in cache and indexOf does
  // not, so a short walk searches `best` instead.
  // While lists are added up, best.score holds weights, and `uncounted` the IPs that miss the gap.
  private final BestMatches best = new BestMatches();
  private final long[] met;
  private final int[] indexOf;
  private boolean longWalk;
  private int[] sharingSeveral = new int[16];

  private int[] uncounted = new int[16];
  private int candidates;

  private final Map<LongArrayList, HotMatches> hotCache = new HashMap<>();
  private long cachedMatches;
  private final Long2ObjectOpenHashMap<Timeline> timelines = new Long2ObjectOpenHashMap<>();

  CountRanker(Shard shard, MatchOptions options) {
    this.shard = shard;
    scoring = new Scoring(options);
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
    int hot = firstHot(from, from, to);
    HotMatches base = HotMatches.NONE;
    if (hot < to && scoring.isTimed()) {
      // Under a gap nothing can be shared between users, and only the longest list is spared.
      hot = scoring.isSized() ? to : to - 1;
      base = hot < to ? timedMatches(user, shard.lists[hot]) : base;
    } else if (hot < to) {
      base = hotMatches(hot, to, userKeys);
    }
    gather(user, userKeys, from, hot, to, base);
    return best.keep(top);
  }

  @Override
  public BestMatches best() {
    return best;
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
      HotMatches base = hotter < to ? hotMatches(hotter, to, userKeys) : HotMatches.NONE;
      gather(NOBODY, userKeys, from, hotter, to, base);
      matches = new HotMatches(best, best.keep(hotTop), candidates);
      cachedMatches += matches.members.length + key.size();
      if (cachedMatches > CACHED_MATCHES) {
        hotCache.clear();
        cachedMatches = 0;
      }
      hotCache.put(key, matches);
    }
    return matches;
  }

  /** Returns the first members of a list whose visits are close enough to the user's. */
  private HotMatches timedMatches(int user, long list) {
    if (!scoring.isMatch(1)) {
      return HotMatches.NONE;
    }
    long self = shard.member(user, list);
    int close =
        timelines
            .computeIfAbsent(list, (long unused) -> new Timeline(shard, list))
            .touching(scoring.earliest(shard.first(self)), scoring.latest(shard.last(self)));
    int wanted = Math.min(close, hotTop);
    double score = scoring.weight(Shard.size(list));
    best.clear();
    for (int at = Shard.start(list); best.count() < wanted; at++) {
      if (counts(self, shard.members[at])) {
        best.add(shard.members[at], score, 1, Shard.size(list));
      }
    }
    return new HotMatches(best, best.keep(wanted), close);
  }

  /**
   * Offers to {@code best} all who may be among the user's best matches, and counts the candidates.
   * Lists {@code [from, hot)} are walked; {@code base} stands for lists {@code [hot, to)}.
   */
  private void gather(int user, int userKeys, int from, int hot, int to, HotMatches base) {
    best.clear();
    longWalk = members(from, hot) > LONGEST_SHORT_WALK;
    if (user != NOBODY) {
      reserve(1);
      meet((long) user << 32, 0);
    }
    int firstOther = best.count();
    int remembered = firstOther;
    for (int i = from; i < hot; i++) {
      reserve(Shard.size(shard.lists[i]));
      boolean remember = i + 1 < to || scoring.isTimed(); // Nothing is checked against the last.
      if (scoring.isTimed()) {
        walkTimed(user, shard.lists[i]);
      } else {
        walk(shard.lists[i], remember);
      }
      remembered = remember ? best.count() : remembered;
    }
    int walked = best.count();
    candidates = base.candidates;
    for (int match = 0; hot < to && match < walked; match++) {
      candidates -= scoring.isMatch(probe(user, match, hot, to)) ? 1 : 0;
    }
    boolean plain = !scoring.isSized() && !scoring.isTimed();
    candidates += plain ? offerPlain(firstOther, walked) : offerAll(firstOther, walked, userKeys);
    offerUnmet(base);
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

  private void walkTimed(int user, long list) {
    int size = Shard.size(list);
    double weight = scoring.weight(size);
    long self = shard.member(user, list);
    for (int at = Shard.start(list), end = at + size; at < end; at++) {
      long member = shard.members[at];
      boolean counts = counts(self, member);
      if (counts || scoring.isSized()) {
        int match = isMet(member) ? matchOf(member) : meet(member, size);
        if (counts) {
          share(match, size, weight);
        } else {
          uncounted[match]++;
        }
      }
    }
  }

  /** Adds the hot lists that hold a match, and returns their number. */
  private int probe(int user, int match, int hot, int to) {
    int found = 0;
    for (int i = hot; i < to; i++) {
      long list = shard.lists[i];
      int at = shard.find(Shard.user(best.other[match]), list);
      if (at >= 0 && (!scoring.isTimed() || counts(shard.member(user, list), shard.members[at]))) {
        share(match, Shard.size(list), scoring.weight(Shard.size(list)));
        found++;
      }
    }
    return found;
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
    long wanted = scoring.isShown() ? hotTop : hotTop - offered; // A weight may beat a count.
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

  /** Like {@link #offerPlain}, where the walk's order says less: under Jaccard, or with a gap. */
  private int offerAll(int from, int to, int userKeys) {
    int offered = 0;
    for (int match = from; match < to; match++) {
      int shared = best.shared[match];
      if (scoring.isMatch(shared)) {
        int otherKeys = shard.userKeys(best.other[match]);
        int common = shared + (scoring.isTimed() ? uncounted[match] : 0);
        best.score[match] = scoring.score(best.score[match], common, userKeys + otherKeys);
        best.offer(match, 16 * Math.max(4 - shared, 0) + Math.min(otherKeys, 15));
        offered++;
      }
    }
    best.groupByHint();
    return offered;
  }

  private void offerUnmet(HotMatches base) {
    best.reserve(base.members.length);
    boolean follows = false;
    for (int i = 0; i < base.members.length; i++) {
      if (!isMet(base.members[i])) {
        int match = best.append(base.members[i], base.score[i], base.shared[i], base.rarest[i]);
        best.offer(match, follows);
        follows = true;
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

  /** Stores somebody who shares nothing yet, and returns the index. */
  private int meet(long member, int listSize) {
    int match = best.append(member, 0, 0, listSize);
    uncounted[match] = 0;
    remember(member, match);
    return match;
  }

  private void share(int match, int listSize, double weight) {
    if (best.shared[match]++ == 0) {
      best.rarest[match] = listSize;
    }
    best.score[match] += weight;
  }

  private boolean counts(long member, long other) {
    return shard.areClose(member, other, scoring);
  }

  private void reserve(int more) {
    best.reserve(more);
    uncounted = IntArrays.grow(uncounted, best.count() + more);
    sharingSeveral = IntArrays.grow(sharingSeveral, best.count() + more, 0);
  }
}
