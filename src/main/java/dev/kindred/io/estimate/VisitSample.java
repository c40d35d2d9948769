package dev.kindred.io.estimate;

import dev.kindred.address.Keys;
import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Chains;
import dev.kindred.bytes.Slice;
import dev.kindred.model.MatchOptions;
import dev.kindred.visit.VisitEntry;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The visits in some pieces of an input, and what they say about all of it.
 *
 * <p>How many users were missed is told from how many were seen in exactly one piece and in exactly
 * two, by Chao and Lin's lower bound for sampling without replacement. The same goes for the visits
 * to shared IPs. The cut to frequent IPs is not modelled.
 */
public final class VisitSample {
  /** The estimates, for the whole input. */
  public record Scaled(
      long users, List<Map.Entry<String, Long>> hottestIps, long links, long matches, long bytes) {}

  private static final int HOT_ENOUGH_TO_SCALE_ALONE = 200;
  private static final int BYTES_PER_MATCH = 5;

  private final Seen users = new Seen();
  private final Seen visits = new Seen();
  private final ByteTable ips = new ByteTable();
  private final Chains byIp = new Chains();
  private final Bytes userAndIp = new Bytes();
  private final Slice view = new Slice();
  private long idBytes;
  private int piece;

  public void beginPiece() {
    piece++;
  }

  public void add(VisitEntry entry) {
    int known = users.table.size();
    int user = users.add(entry.user, piece);
    idBytes += user == known ? entry.user.length() : 0;
    userAndIp.clear().putString(entry.user);
    userAndIp.put(entry.key);
    if (visits.add(userAndIp.view(0, view), piece) == byIp.items()) {
      byIp.add(ips.add(entry.key));
    }
  }

  /** Scales the sample up from this share of the input. */
  public Scaled scale(double share, MatchOptions options, int hottest) {
    var allUsers = new Frequencies();
    users.pieces.forEach(allUsers::add);
    long userCount = Math.round(users.table.size() * allUsers.factor(share));
    var onSharedIps = new Frequencies();
    for (int ip = 0; ip < ips.size(); ip++) {
      addVisits(ip, byIp.size(ip) > 1 ? onSharedIps : new Frequencies());
    }
    double links = 0;
    double matches = 0;
    List<Map.Entry<String, Long>> hot = new ArrayList<>();
    for (int ip = 0; ip < ips.size(); ip++) {
      int seen = byIp.size(ip);
      if (seen > 1) {
        boolean alone = seen >= HOT_ENOUGH_TO_SCALE_ALONE;
        double factor = (alone ? addVisits(ip, new Frequencies()) : onSharedIps).factor(share);
        double size = Math.min(seen * factor, (double) userCount);
        double itsLinks = size > options.maxIpUsers() ? 0 : size * (seen - 1) * size / seen;
        links += itsLinks;
        matches += itsLinks * Math.min(options.top() / (size - 1), 1);
        hot.add(Map.entry(Keys.text(ips.get(ip, new Slice())), Math.round(size)));
      }
    }
    hot.sort(Map.Entry.comparingByValue(Comparator.reverseOrder()));
    long kept = Math.round(Math.min(matches, (double) userCount * options.top()));
    long bytesPerMatch = idBytes / Math.max(users.table.size(), 1) + BYTES_PER_MATCH;
    List<Map.Entry<String, Long>> top = List.copyOf(hot.subList(0, Math.min(hottest, hot.size())));
    return new Scaled(userCount, top, Math.round(links), kept, kept * bytesPerMatch);
  }

  private Frequencies addVisits(int ip, Frequencies to) {
    for (int visit = byIp.first(ip); visit != Chains.END; visit = byIp.next(visit)) {
      to.add(visits.pieces.getInt(visit));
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

    void add(int pieces) {
      all++;
      once += pieces == 1 ? 1 : 0;
      twice += pieces == 2 ? 1 : 0;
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
