package dev.kindred.io.table;

import dev.kindred.address.Keys;
import dev.kindred.model.MatchOptions;
import dev.kindred.rank.Scoring;
import dev.kindred.visit.VisitEntry;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A result's shared visits: those that are frequent, to IPs that are shared and not crowded. */
public final class Evidence {
  /** One user's use of a shared IP. The times are epoch milliseconds, if the log had any. */
  public record Use(
      String ip, int ipUsers, long logins, @Nullable Long first, @Nullable Long last) {}

  /**
   * An IP that two users have in common.
   *
   * @param counts false if their visits are further apart than the run allowed
   */
  public record Common(Use one, Use other, boolean counts) {}

  private static final Comparator<Use> RAREST_FIRST =
      Comparator.comparingInt(Use::ipUsers).thenComparing(Use::ip);

  private final StoredResult result;
  private final Scoring scoring;

  Evidence(StoredResult result) {
    this.result = result;
    MatchOptions options = MatchOptions.create();
    scoring =
        new Scoring(
            result
                .summary()
                .option("max-gap")
                .map(gap -> options.withMaxGap(Duration.parse("PT" + gap)))
                .orElse(options));
  }

  /** Returns each of these users' shared IPs, the rarest first. A user with none is absent. */
  public Map<String, List<Use>> usesOf(Collection<String> users) throws IOException {
    Map<String, List<Use>> uses = new HashMap<>();
    var entry = new VisitEntry();
    result.find(
        Table.USER_EVIDENCE,
        users,
        record -> {
          EvidenceTables.readUse(record, entry);
          uses.computeIfAbsent(entry.user.toString(), unused -> new ArrayList<>())
              .add(
                  new Use(
                      Keys.text(entry.key),
                      entry.ipUsers,
                      entry.logins,
                      entry.firstOrNull(),
                      entry.lastOrNull()));
        });
    uses.values().forEach(its -> its.sort(RAREST_FIRST));
    return uses;
  }

  /** Returns the IPs that two users among {@code uses} have in common, the rarest first. */
  public List<Common> common(String user, String other, Map<String, List<Use>> uses) {
    Map<String, Use> others = new HashMap<>();
    uses.getOrDefault(other, List.of()).forEach(use -> others.put(use.ip(), use));
    List<Common> common = new ArrayList<>();
    for (Use one : uses.getOrDefault(user, List.of())) {
      Use match = others.get(one.ip());
      if (match != null) {
        common.add(new Common(one, match, counts(one, match)));
      }
    }
    return common;
  }

  /** Says whether two uses of one IP are as close together as the run asked for. */
  public boolean counts(Use one, Use other) {
    return one.first == null
        || one.last == null
        || other.first == null
        || other.last == null
        || scoring.counts(one.first, one.last, other.first, other.last);
  }
}
