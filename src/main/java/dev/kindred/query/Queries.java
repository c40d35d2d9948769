package dev.kindred.query;

import dev.kindred.address.AddressRange;
import dev.kindred.address.AddressRules;
import dev.kindred.address.Keys;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.explain.Explainer;
import dev.kindred.explain.Explanation;
import dev.kindred.explain.Key;
import dev.kindred.explain.KeyUse;
import dev.kindred.explain.Profile;
import dev.kindred.explain.Totals;
import dev.kindred.io.clean.CleaningRecord;
import dev.kindred.io.table.EvidenceTables;
import dev.kindred.io.table.StoredResult;
import dev.kindred.io.table.Summary;
import dev.kindred.model.Count;
import dev.kindred.model.IdText;
import dev.kindred.model.Kinds;
import dev.kindred.model.Ranking;
import dev.kindred.ranking.RankingDecoder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The questions that a stored result answers. Any number of threads can ask at once. Each question
 * reads a few blocks, unless it says otherwise. Without evidence, no user has any keys.
 */
public final class Queries {
  /** Takes one pair. */
  public interface PairVisitor {
    void visit(MatchedPair pair) throws IOException;
  }

  private final StoredResult result;
  private final EvidenceTables evidence;
  private final Kinds kinds;
  private final Explainer explainer;

  public Queries(StoredResult result) {
    this.result = result;
    evidence = new EvidenceTables(result);
    kinds = summary().kinds();
    explainer = new Explainer(summary().options(), kinds);
  }

  public StoredResult result() {
    return result;
  }

  public Summary summary() {
    return result.summary();
  }

  public Explainer explainer() {
    return explainer;
  }

  public boolean hasEvidence() {
    return summary().options().evidence();
  }

  /** Says whether every user's totals are stored. The first release stored none. */
  public boolean hasTotals() {
    return evidence.hasTotals();
  }

  /** Returns an id that somebody typed, as the result holds it. */
  public String storedId(String typed) {
    return IdText.clean(typed, CleaningRecord.foldsCase(summary().cleaning()));
  }

  /** Returns a user's matches, if there are any. */
  public Optional<Ranking> ranking(String user) throws IOException {
    return result.ranking(user);
  }

  public Presence presence(String user) throws IOException {
    if (hasTotals()) {
      return totals(List.of(user)).isEmpty() ? Presence.ABSENT : Presence.PRESENT;
    }
    boolean found = ranking(user).isPresent() || !profile(user).keys().isEmpty();
    return found ? Presence.PRESENT : Presence.UNKNOWN;
  }

  /** Returns the first ids with this prefix. Without totals, only users with a match are known. */
  public List<String> idsStartingWith(String prefix, int limit) throws IOException {
    List<String> ids = new ArrayList<>();
    result.forEachId(prefix, id -> ids.size() < limit && id.startsWith(prefix) && ids.add(id));
    return ids;
  }

  /**
   * Returns ids that a mistyped one may stand for: those that begin most like it, or its lower
   * case.
   */
  public List<String> idsLike(String id, int limit) throws IOException {
    Set<String> found = new LinkedHashSet<>();
    for (int length = id.length(); found.isEmpty() && 2 * length > id.length(); length--) {
      String prefix = id.substring(0, length);
      found.addAll(idsStartingWith(prefix, limit));
      found.addAll(idsStartingWith(prefix.toLowerCase(Locale.ROOT), limit));
    }
    return found.stream().limit(limit).toList();
  }

  /** Returns the totals of those of these users who have any stored. */
  public Map<String, Totals> totals(Collection<String> users) throws IOException {
    return evidence.totalsOf(users);
  }

  public Profile profile(String user) throws IOException {
    return profiles(List.of(user)).values().iterator().next();
  }

  /** Returns a profile for each of these ids. It is quicker than asking for one at a time. */
  public Map<String, Profile> profiles(Collection<String> users) throws IOException {
    Map<String, Totals> totals = totals(users);
    Map<String, List<KeyUse>> keys = evidence.keysOf(users);
    Map<String, Profile> profiles = new HashMap<>();
    for (String user : users) {
      profiles.computeIfAbsent(
          user, id -> new Profile(id, totals.get(id), keys.getOrDefault(id, List.of())));
    }
    return profiles;
  }

  public Explanation explain(String user, String other) throws IOException {
    return explainer.explain(profile(user), profile(other));
  }

  /**
   * Returns the shared keys that some text stands for, with their users: first the keys of other
   * kinds that equal the text, and then the IPs in it, if it is an address or a range.
   */
  public List<KeyUsers> usersOfKeys(String text, int mostKeys, int mostUsers) throws IOException {
    Map<Key, List<String>> found = new LinkedHashMap<>();
    for (String kind : kinds.columns()) {
      found.putAll(find(kind, text, mostKeys - found.size(), mostUsers));
    }
    if (kinds.ips()) {
      found.putAll(find(Kinds.IP, text, mostKeys - found.size(), mostUsers));
    }
    return withUses(found);
  }

  /** Returns a page of one key's users, if it is shared. The kind must be one of the result's. */
  public Optional<KeyUsers> usersOfKey(String kind, String text, int offset, int limit)
      throws IOException {
    Map<Key, List<String>> found = new HashMap<>(find(kind, text, 1, offset + limit));
    found.replaceAll((key, users) -> users.stream().skip(offset).toList());
    return withUses(found).stream().findFirst();
  }

  /**
   * Visits each pair whose match is wanted once, whether one of its users lists it or both do. It
   * reads all the rankings.
   */
  public void forEachPair(Predicate<RankingDecoder> wanted, PairVisitor visitor)
      throws IOException {
    boolean bothList = summary().get(Count.RANKINGS_CUT) == 0 && summary().watchedUsers().isEmpty();
    Set<List<String>> met = new HashSet<>();
    result.forEach(
        match -> {
          while (match.nextMatch()) {
            if (!wanted.test(match) || (bothList && match.user().compare(match.other()) > 0)) {
              continue;
            }
            MatchedPair pair = MatchedPair.of(match);
            if (bothList || met.add(List.of(pair.user(), pair.other()))) {
              visitor.visit(pair);
            }
          }
        });
  }

  private Map<Key, List<String>> find(String kind, String text, int mostKeys, int mostUsers)
      throws IOException {
    int number = kinds.number(kind);
    if (number > 0) {
      var key = new Bytes();
      Keys.putOpaque(number, Slice.of(IdText.trim(text)), key);
      Slice only = key.view(0, new Slice());
      return evidence.usersBetween(only, only, mostKeys, mostUsers);
    }
    AddressRange range;
    try {
      range = AddressRange.parse(text);
    } catch (IllegalArgumentException noAddress) {
      return Map.of();
    }
    AddressRules rules = CleaningRecord.addressRules(summary().cleaning());
    return evidence.usersBetween(
        Slice.of(range.firstKey(rules)), Slice.of(range.lastKey(rules)), mostKeys, mostUsers);
  }

  private List<KeyUsers> withUses(Map<Key, List<String>> usersByKey) throws IOException {
    Map<String, List<KeyUse>> keys =
        evidence.keysOf(usersByKey.values().stream().flatMap(List::stream).toList());
    List<KeyUsers> found = new ArrayList<>();
    usersByKey.forEach(
        (key, users) ->
            found.add(
                new KeyUsers(
                    key,
                    users.stream()
                        .flatMap(user -> keys.getOrDefault(user, List.of()).stream())
                        .filter(use -> use.key().equals(key))
                        .toList())));
    return found;
  }
}
