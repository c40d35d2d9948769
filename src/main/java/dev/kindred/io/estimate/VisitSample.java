package dev.kindred.io.estimate;

import dev.kindred.address.Keys;
import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Chains;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.VisitEntry;
import dev.kindred.model.MatchOptions;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The visits in some pieces of an input, and what they say about all of it.
 *
 * <p>It keeps one user in {@code thinning}, chosen by hash, so that much can be read into little
 * heap. How many users were missed for lying in other pieces is told from how many were seen in
 * exactly one piece and in exactly two, by Chao and Lin's lower bound for sampling without
 * replacement. The same goes for the visits to shared keys. The cut to frequent keys is not
 * modelled.
 */
public final class VisitSample {

  private static final int HOT_ENOUGH_TO_SCALE_ALONE = 200;
  private static final int BYTES_PER_MATCH = 5;

  private static final long SEED = 0x082efa98ec4e6c89L;

  private final int thinning;
  private final IntArrayList userOfVisit = new IntArrayList();
  private final Seen users = new Seen();
  private final Seen visits = new Seen();
  private final ByteTable keys = new ByteTable();
  private final Chains byKey = new Chains();
  private final Bytes userAndKey = new Bytes();
  private final Slice view = new Slice();
  private long idBytes;
  private int piece;

  public VisitSample(int thinning) {
    this.thinning = thinning;
  }

  public void beginPiece() {
    piece++;
  }

  public void add(VisitEntry entry) {
    if ((entry.user.hash(SEED) >>> 32) % thinning != 0) {
      return;
    }
    int known = users.table.size();
    int user = users.add(entry.user, piece);
    idBytes += user == known ? entry.user.length() : 0;
    userAndKey.clear().putString(entry.user);
    userAndKey.put(entry.key);
    if (visits.add(userAndKey.view(0, view), piece) == byKey.items()) {
      byKey.add(keys.add(entry.key));
      userOfVisit.add(user);
    }
  }

  /** Scales the sample up from this share of the input. */
  public Estimate scale(double share, MatchOptions options, int hottest) {
    var allUsers = new Frequencies();
    users.pieces.forEach(pieces -> allUsers.add(pieces, 1));
    double perUser = thinning * allUsers.factor(share);
    double userCount = users.table.size() * perUser;
    var onSharedKeys = new Frequencies();
    for (int key = 0; key < keys.size(); key++) {
      addVisits(key, onSharedKeys);
    }

    double links = 0;
    double[] linksOfUser = new double[users.table.size()];
    List<Map.Entry<String, Long>> hot = new ArrayList<>();
    for (int key = 0; key < keys.size(); key++) {
      int seen = byKey.size(key);
      boolean alone = seen >= HOT_ENOUGH_TO_SCALE_ALONE;
      double perVisit =
          thinning * (alone ? addVisits(key, new Frequencies()) : onSharedKeys).factor(share);
      double others = Math.min((seen - 1) * perVisit, userCount - 1);
      if (seen > 1) {
        hot.add(Map.entry(Keys.text(keys.get(key, new Slice())), Math.round(others + 1)));
      }
      for (int visit = byKey.first(key);
          others < options.maxIpUsers() && visit != Chains.END;
          visit = byKey.next(visit)) {
        links += perVisit * others;
        linksOfUser[userOfVisit.getInt(visit)] += perVisit * others / perUser;
      }
    }
    hot.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
    double mostMatches = Math.min(options.top(), userCount - 1);
    long matches =
        Math.round(
            perUser * Arrays.stream(linksOfUser).map(its -> Math.min(its, mostMatches)).sum());
    long bytesPerMatch = idBytes / Math.max(users.table.size(), 1) + BYTES_PER_MATCH;
    return new Estimate(
        share,
        Math.round(userCount),
        List.copyOf(hot.subList(0, Math.min(hottest, hot.size()))),
        Math.round(links),
        matches,
        matches * bytesPerMatch);
  }

  /** Weighs each visit by its links, since those are what is to be scaled. */
  private Frequencies addVisits(int key, Frequencies to) {
    for (int visit = byKey.first(key); visit != Chains.END; visit = byKey.next(visit)) {
      to.add(visits.pieces.getInt(visit), byKey.size(key) - 1);
    }
    return to;
  }

  /** Strings, each with the number of pieces that it was in and the last of them. */
  private static final class Seen {
    final ByteTable table = new ByteTable();
    final IntArrayList pieces = new IntArrayList();
    final IntArrayList lastPiece = new IntArrayList();

    int add(Slice string, int piece) {
      int number = table.add(string);
      if (number == pieces.size()) {
        pieces.add(1);
        lastPiece.add(piece);
      } else if (lastPiece.set(number, piece) != piece) {
        pieces.set(number, pieces.getInt(number) + 1);
      }
      return number;
    }
  }

  private static final class Frequencies {
    private double all;
    private double once;
    private double twice;

    void add(int pieces, int weight) {
      all += weight;
      once += pieces == 1 ? weight : 0;
      twice += pieces == 2 ? weight : 0;
    }

    /** Returns how many there are in the input for each one in the sample. */
    double factor(double share) {
      if (share >= 1 || once == 0) {
        return 1;
      }
      return 1 + once * once / (2 * twice + once * share / (1 - share)) / all;
    }
  }
}
