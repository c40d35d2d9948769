package dev.kindred.report;

import com.google.common.base.Utf8;
import dev.kindred.report.Views.KeyPage;
import dev.kindred.report.Views.LeadsPage;
import dev.kindred.report.Views.PairPage;
import dev.kindred.report.Views.RingPage;
import dev.kindred.report.Views.RingsPage;
import dev.kindred.report.Views.UserPage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the pages that a report holds, for as long as they fit in a number of bytes. */
final class HeldPages {
  private final List<UserPage> users = new ArrayList<>();
  private final List<PairPage> pairs = new ArrayList<>();
  private final List<RingPage> rings = new ArrayList<>();
  private final List<KeyPage> keys = new ArrayList<>();

  // A user's page is named by one id, and a pair's by two.
  private final Set<Set<String>> names = new HashSet<>();
  private long bytes;
  private long limit;

  /** What {@code sources/report.js} answers from. A case has no leads, rings or filter. */
  record Held(
      List<UserPage> users,
      List<PairPage> pairs,
      List<RingPage> rings,
      List<KeyPage> keys,
      @Nullable LeadsPage leads,
      @Nullable RingsPage allRings,
      @Nullable IdFilter ids) {}

  /** Lets pages be added until everything so far takes this many bytes. */
  void allowUpTo(long bytes) {
    limit = bytes;
  }

  /** Counts something towards the limit if it fits, and says whether it does. */
  boolean makeRoomFor(Object view) throws IOException {
    long size = Utf8.encodedLength(Views.toJson(view)) + 1L;
    boolean fits = bytes + size <= limit;
    bytes += fits ? size : 0;
    return fits;
  }

  boolean hasUser(String id) {
    return names.contains(Set.of(id));
  }

  boolean hasPair(String id, String otherId) {
    return names.contains(Set.of(id, otherId));
  }

  List<UserPage> users() {
    return users;
  }

  boolean add(UserPage page) throws IOException {
    return makeRoomFor(page) && users.add(page) && names.add(Set.of(page.user().id()));
  }

  boolean add(PairPage page) throws IOException {
    return makeRoomFor(page)
        && pairs.add(page)
        && names.add(Set.of(page.user().id(), page.other().id()));
  }

  boolean add(RingPage page) throws IOException {
    return makeRoomFor(page) && rings.add(page);
  }

  boolean add(KeyPage page) throws IOException {
    return makeRoomFor(page) && keys.add(page);
  }

  Held with(@Nullable LeadsPage leads, @Nullable RingsPage allRings, @Nullable IdFilter ids) {
    return new Held(users, pairs, rings, keys, leads, allRings, ids);
  }
}
