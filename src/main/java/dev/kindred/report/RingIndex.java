package dev.kindred.report;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Slice;
import dev.kindred.model.Ring;
import dev.kindred.query.MatchedPair;
import dev.kindred.ring.RingBuilder;
import dev.kindred.ring.Rings;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** All of a result's rings, held in about 60 bytes a member, and found by any member's id. */
final class RingIndex {
  // Members are numbered ring by ring, so a ring's members are a run of numbers.
  private final ByteTable ids = new ByteTable();
  private final List<Entry> ringOfMember = new ArrayList<>();
  private final List<Entry> largestFirst = new ArrayList<>();

  /** One ring. It is a list of its members' ids, in order. */
  final class Entry extends AbstractList<String> {
    final double density;
    final int banned;
    private final int firstMember = ids.size();
    private final int size;
    private final int user;
    private final int other;
    private final int sharedKeys;
    private final int rarestKeyUsers;
    private final double affinity;

    private Entry(Ring ring, double affinity, Set<String> bannedIds) {
      List<String> users = ring.getUsers();
      density = Rings.density(ring);
      banned = (int) users.stream().filter(bannedIds::contains).count();
      size = users.size();
      user = users.indexOf(ring.getStrongestUser());
      other = users.indexOf(ring.getStrongestOther());
      sharedKeys = ring.getSharedIps();
      rarestKeyUsers = ring.getRarestIpUsers();
      this.affinity = affinity;
    }

    /** Returns the strongest match. Its score is 0 in a result without affinities. */
    MatchedPair strongest() {
      return new MatchedPair(get(user), get(other), sharedKeys, rarestKeyUsers, affinity);
    }

    @Override
    public String get(int member) {
      return ids.get(firstMember + member, new Slice()).toString();
    }

    @Override
    public int size() {
      return size;
    }
  }

  /** Takes the rings out of a builder. */
  RingIndex(RingBuilder rings, Set<String> bannedIds) {
    rings.drain(
        (ring, affinity) -> {
          var entry = new Entry(ring, affinity, bannedIds);
          largestFirst.add(entry);
          for (String user : ring.getUsers()) {
            ids.add(Slice.of(user));
            ringOfMember.add(entry);
          }
        });
    largestFirst.sort(
        Comparator.<Entry>comparingInt(ring -> -ring.size)
            .thenComparing(ring -> ids.get(ring.firstMember, new Slice()), Slice::compare));
  }

  /** Returns the rings in the order of {@link Rings#LARGEST_FIRST}. */
  List<Entry> largestFirst() {
    return largestFirst;
  }

  int members() {
    return ids.size();
  }

  Optional<Entry> ringOf(String user) {
    int member = ids.find(Slice.of(user));
    return member == ByteTable.ABSENT ? Optional.empty() : Optional.of(ringOfMember.get(member));
  }
}
