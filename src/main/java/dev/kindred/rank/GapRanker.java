package dev.kindred.rank;

import dev.kindred.bytes.Bytes;
import dev.kindred.model.MatchOptions;
import dev.kindred.score.Scoring;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;

/**
 * Ranks users by their shared keys, where a key counts only if two visits are close in time.
 *
 * <p>In a long list, the few who are close are taken from its {@link Timeline}. If many are close
 * in a user's longest list, they are only counted, and just the first by id are looked at.
 */
final class GapRanker implements Ranker {
  /** A shorter list is quicker to scan than to look up in a timeline. */
  private static final int SMALLEST_TIMELINE = 128;

  /** A search in a list, or a step through a timeline, costs as much as scanning this many. */
  private static final int MEMBERS_PER_SEARCH = 8;

  private final Shard shard;
  private final Scoring scoring;
  private final MatchEncoder encoder;
  private final int top;
  private final Long2ObjectOpenHashMap<Timeline> timelines = new Long2ObjectOpenHashMap<>();
  private final LongArrayList close = new LongArrayList();

  // Until the matches are offered, best.score holds weights.
  private final BestMatches best = new BestMatches();

  // For a user who was met, 1 + the index in `best`. It is all zeros between subjects.
  private final int[] metAt;
  private int[] commonKeys = {};
  private int candidates;

  GapRanker(Shard shard, MatchOptions options) {
    this.shard = shard;
    scoring = new Scoring(options);
    encoder = new MatchEncoder(shard, scoring);
    top = options.top();
    metAt = new int[shard.users()];
  }

  @Override
  public int rank(int subject) {
    long self = shard.subject(subject);
    int user = Shard.user(self);
    int from = shard.firstList(subject);
    int to = shard.firstList(subject + 1);
    LongArrays.quickSort(shard.lists, from, to); // The rarest first.
    best.clear();
    candidates = 0;
    for (int i = from; i < to; i++) {
      addList(shard.lists[i], shard.member(user, shard.lists[i]), i == to - 1);
    }
    commonKeys = IntArrays.grow(commonKeys, best.count(), 0);
    if (scoring.needsKeyCounts()) {
      countCommonKeys(from, to);
    }
    offerMatches(shard.userKeys(self));
    return best.keep(top);
  }

  @Override
  public void writeMatches(int kept, Bytes out) {
    encoder.write(best, 0, kept, out);
  }

  @Override
  public int candidates() {
    return candidates;
  }

  private void addList(long list, long self, boolean longest) {
    int size = Shard.size(list);
    close.clear();
    if (size < SMALLEST_TIMELINE) {
      scan(list, self, size);
    } else {
      Timeline timeline =
          timelines.computeIfAbsent(list, (long unused) -> new Timeline(shard, list));
      long from = scoring.earliest(shard.first(self));
      long to = scoring.latest(shard.last(self));
      long count = timeline.touching(from, to);
      long walking = Math.min(count * MEMBERS_PER_SEARCH, size);
      long sparing = (top + 1L) * size / count + (long) best.count() * MEMBERS_PER_SEARCH;
      if (longest && !scoring.needsKeyCounts() && sparing < walking) {
        addBestOf(list, self, (int) count);
        return;
      }
      if (walking < size) {
        timeline.collect(from, to, close);
      } else {
        scan(list, self, size);
      }
    }
    addClose(self, size);
  }

  /**
   * Adds a list to those who were met, and meets enough others to fill the ranking. All the rest
   * share only this key, and lose on their ids.
   */
  private void addBestOf(long list, long self, int count) {
    int notMet = count - 1;
    for (int match = 0, met = best.count(); match < met; match++) {
      int at = shard.find(Shard.user(best.other[match]), list);
      if (at >= 0 && shard.areClose(self, shard.members[at], scoring)) {
        close.add(shard.members[at]);
        notMet--;
      }
    }
    int taken = Math.min(notMet, top);
    for (int at = Shard.start(list), wanted = close.size() + taken; close.size() < wanted; at++) {
      long member = shard.members[at];
      if (member != self
          && metAt[Shard.user(member)] == 0
          && shard.areClose(self, member, scoring)) {
        close.add(member);
      }
    }
    addClose(self, Shard.size(list));
    candidates += scoring.isMatch(1) ? notMet - taken : 0;
  }

  private void scan(long list, long self, int size) {
    for (int at = Shard.start(list), end = at + size; at < end; at++) {
      if (shard.areClose(self, shard.members[at], scoring)) {
        close.add(shard.members[at]);
      }
    }
  }

  private void addClose(long self, int keyUsers) {
    double weight = scoring.weight(keyUsers);
    best.reserve(close.size());
    for (int i = 0; i < close.size(); i++) {
      long member = close.getLong(i);
      int match = metAt[Shard.user(member)] - 1;
      if (match >= 0) {
        best.score[match] += weight;
        best.shared[match]++;
      } else if (member != self) {
        metAt[Shard.user(member)] = 1 + best.append(member, weight, 1, keyUsers);
      }
    }
  }

  /** Jaccard's denominator has the keys that miss the gap too. */
  private void countCommonKeys(int from, int to) {
    Arrays.fill(commonKeys, 0, best.count(), 0);
    for (int i = from; i < to; i++) {
      long list = shard.lists[i];
      if (Shard.size(list) < (long) best.count() * MEMBERS_PER_SEARCH) {
        for (int at = Shard.start(list), end = at + Shard.size(list); at < end; at++) {
          int match = metAt[Shard.user(shard.members[at])] - 1;
          if (match >= 0) {
            commonKeys[match]++;
          }
        }
      } else {
        for (int match = 0; match < best.count(); match++) {
          commonKeys[match] += shard.find(Shard.user(best.other[match]), list) >= 0 ? 1 : 0;
        }
      }
    }
  }

  private void offerMatches(int userKeys) {
    for (int match = 0; match < best.count(); match++) {
      long member = best.other[match];
      metAt[Shard.user(member)] = 0;
      if (scoring.isMatch(best.shared[match])) {
        int otherKeys = shard.userKeys(member);
        best.score[match] =
            scoring.score(best.score[match], commonKeys[match], userKeys + otherKeys);
        best.offer(match, BestMatches.hint(best.shared[match], otherKeys));
        candidates++;
      }
    }
    best.groupByHint();
  }
}
