package dev.kindred.rank;

import dev.kindred.bytes.Bytes;
import dev.kindred.model.MatchOptions;
import dev.kindred.score.Affinity;
import dev.kindred.score.Scoring;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;

/**
 * Ranks users by {@link Affinity}, in time that does not depend on the size of crowded keys.
 *
 * <p>Some of a user's lists add so little that they cannot reach the lowest score even together.
 * Those are only <i>probed</i> for the users who were met on a walk of the others. That is exact,
 * since whoever was not met is no match.
 */
final class AffinityRanker implements Ranker {
  /** A search in a list costs about as much as walking this many of its members. */
  private static final int MEMBERS_PER_SEARCH = 8;

  private final Shard shard;
  private final Affinity affinity;
  private final Scoring scoring;
  private final MatchEncoder encoder;
  private final int top;
  private final double minScore;
  private final int smallestCrowd;
  private final BestMatches best = new BestMatches();

  // For a user who was met, 1 + the index in `best`. It is all zeros between subjects.
  private final int[] metAt;
  private final LongArrayList walked = new LongArrayList();
  private final LongArrayList probed = new LongArrayList();
  private final IntArrayList hopeful = new IntArrayList();
  private int candidates;

  AffinityRanker(Shard shard, MatchOptions options, Affinity affinity) {
    this.shard = shard;
    this.affinity = affinity;
    scoring = new Scoring(options);
    encoder = new MatchEncoder(shard, scoring);
    top = options.top();
    minScore = options.minScore();
    smallestCrowd = affinity.smallestCrowd(minScore);
    metAt = new int[shard.users()];
  }

  @Override
  public int rank(int subject) {
    int user = Shard.user(shard.subject(subject));
    double mostFromProbes = chooseLists(subject, user);
    best.clear();
    for (int i = 0; i < walked.size(); i++) {
      walk(user, walked.getLong(i), true);
    }
    hopeful.clear();
    for (int match = 0; match < best.count(); match++) {
      if (best.score[match] + mostFromProbes >= minScore) {
        hopeful.add(match);
      }
    }
    for (int i = 0; i < probed.size() && !hopeful.isEmpty(); i++) {
      probe(user, probed.getLong(i));
    }
    offerMatches();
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

  /** Sorts a user's lists into walked and probed ones, and returns the most that those can add. */
  private double chooseLists(int subject, int user) {
    int from = shard.firstList(subject);
    int to = shard.firstList(subject + 1);
    LongArrays.quickSort(shard.lists, from, to);
    walked.clear();
    probed.clear();
    double rarity = 0;
    for (int i = from; i < to; i++) {
      if (shard.keyUsers(shard.lists[i]) >= smallestCrowd) {
        probed.add(shard.lists[i]);
        rarity += rarity(user, shard.lists[i]);
      }
    }
    for (int i = to - 1; i >= from; i--) { // The longest first.
      long list = shard.lists[i];
      if (shard.keyUsers(list) < smallestCrowd) {
        double withIt = rarity + rarity(user, list);
        boolean tooLittle = affinity.bound(withIt, probed.size() + 1) < minScore;
        (tooLittle ? probed : walked).add(list);
        rarity = tooLittle ? withIt : rarity;
      }
    }
    return affinity.bound(rarity, probed.size());
  }

  private double rarity(int user, long list) {
    return shard.share(shard.member(user, list)) / (shard.keyUsers(list) - 1);
  }

  private void walk(int user, long list, boolean meetsNewUsers) {
    long self = shard.member(user, list);
    int keyUsers = shard.keyUsers(list);
    best.reserve(Shard.size(list));
    for (int at = Shard.start(list), end = at + Shard.size(list); at < end; at++) {
      long member = shard.members[at];
      int other = Shard.user(member);
      if (meetsNewUsers && metAt[other] == 0 && other != user) {
        metAt[other] = 1 + best.append(member, 0, 0, Integer.MAX_VALUE);
      }
      if (metAt[other] != 0) {
        addKey(metAt[other] - 1, self, member, keyUsers);
      }
    }
  }

  private void probe(int user, long list) {
    if (Shard.size(list) < (long) hopeful.size() * MEMBERS_PER_SEARCH) {
      walk(user, list, false);
      return;
    }
    long self = shard.member(user, list);
    int keyUsers = shard.keyUsers(list);
    for (int i = 0; i < hopeful.size(); i++) {
      int at = shard.find(Shard.user(best.other[hopeful.getInt(i)]), list);
      if (at >= 0) {
        addKey(hopeful.getInt(i), self, shard.members[at], keyUsers);
      }
    }
  }

  private void addKey(int match, long self, long member, int keyUsers) {
    if (!scoring.isTimed() || shard.areClose(self, member, scoring)) {
      best.score[match] += affinity.ofKey(shard.share(self), shard.share(member), keyUsers);
      best.shared[match]++;
      best.rarest[match] = Math.min(best.rarest[match], keyUsers);
    }
  }

  private void offerMatches() {
    candidates = 0;
    for (int match = 0; match < best.count(); match++) {
      metAt[Shard.user(best.other[match])] = 0;
      if (scoring.isMatch(best.shared[match], best.score[match])) {
        best.offer(match, false);
        candidates++;
      }
    }
  }
}
