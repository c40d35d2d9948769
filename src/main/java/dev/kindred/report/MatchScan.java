package dev.kindred.report;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Slice;
import dev.kindred.rank.RankingDecoder;
import dev.kindred.ring.Rings;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Takes a result's rankings, and keeps its strongest pairs and those inside the drawn rings. */
final class MatchScan {
  private final int mostPairs;
  private final int mostPerRing;
  private final Rings joining;
  private final TreeSet<Pair> strongest = new TreeSet<>(Pair.STRONGEST_FIRST);
  private final List<TreeSet<Pair>> inRings = new ArrayList<>();

  // Drawn user n is in ring ringOf[n].
  private final ByteTable drawn = new ByteTable();
  private final IntArrayList ringOf = new IntArrayList();

  MatchScan(Rings joining, List<List<String>> drawnUsers, int mostPairs, int mostPerRing) {
    this.joining = joining;
    this.mostPairs = mostPairs;
    this.mostPerRing = mostPerRing;
    for (List<String> users : drawnUsers) {
      for (String user : users) {
        drawn.add(Slice.of(user));
        ringOf.add(inRings.size());
      }
      inRings.add(new TreeSet<>(Pair.STRONGEST_FIRST));
    }
  }

  List<Pair> strongest() {
    return List.copyOf(strongest);
  }

  /** Returns the strongest matches among one ring's drawn users. */
  List<Pair> inRing(int ring) {
    return List.copyOf(inRings.get(ring));
  }

  void add(RankingDecoder ranking) {
    int user = drawn.find(ranking.user());
    boolean competing = true; // Matches come best first, so after one that loses, all do.
    while (ranking.nextMatch()) {
      competing = competing && offer(ranking, strongest, mostPairs);
      if (user != ByteTable.ABSENT
          && joining.follows(ranking)
          && drawn.find(ranking.other()) != ByteTable.ABSENT) {
        offer(ranking, inRings.get(ringOf.getInt(user)), mostPerRing);
      }
    }
  }

  /** Returns false if the match is too weak to be kept. */
  private static boolean offer(RankingDecoder match, NavigableSet<Pair> kept, int most) {
    double score = match.hasScore() ? match.score() : match.shared();
    if (kept.size() == most && isWeaker(match, score, kept.last())) {
      return false;
    }
    boolean inOrder = match.user().compare(match.other()) < 0;
    String user = (inOrder ? match.user() : match.other()).toString();
    String other = (inOrder ? match.other() : match.user()).toString();
    kept.add(new Pair(user, other, match.shared(), match.rarest(), score));
    if (kept.size() > most) {
      kept.pollLast();
    }
    return true;
  }

  /** Of equally strong pairs the first that came stay, so that most need no string made. */
  private static boolean isWeaker(RankingDecoder match, double score, Pair weakest) {
    if (score != weakest.score()) {
      return score < weakest.score();
    }
    return match.shared() != weakest.sharedIps()
        ? match.shared() < weakest.sharedIps()
        : match.rarest() >= weakest.rarestIpUsers();
  }
}
