package dev.kindred.report;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Maps;
import dev.kindred.address.AddressParser;
import dev.kindred.address.Keys;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.explain.CommonKey;
import dev.kindred.explain.Explanation;
import dev.kindred.explain.Key;
import dev.kindred.explain.KeyUse;
import dev.kindred.explain.Profile;
import dev.kindred.model.Labels;
import dev.kindred.model.Match;
import dev.kindred.model.Ranking;
import dev.kindred.query.KeyUsers;
import dev.kindred.query.Presence;
import dev.kindred.query.Queries;
import dev.kindred.report.Views.KeyPage;
import dev.kindred.report.Views.KeyRow;
import dev.kindred.report.Views.Listing;
import dev.kindred.report.Views.MatchRow;
import dev.kindred.report.Views.PairPage;
import dev.kindred.report.Views.SearchPage;
import dev.kindred.report.Views.SharedKeyRow;
import dev.kindred.report.Views.Strength;
import dev.kindred.report.Views.Use;
import dev.kindred.report.Views.UserPage;
import dev.kindred.report.Views.UserRow;
import dev.kindred.report.Views.Window;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;

/** Makes the pages that take only a few look-ups. Any number of threads can ask at once. */
public final class Lookups {
  private static final int SEARCH_HITS = 200;

  /** The matches and keys that are kept in memory, since neighbouring pages show the same users. */
  private static final int CACHED_ROWS = 200_000;

  private final Queries queries;
  private final ShownResult shown;
  private final Cache<String, StoredUser> recentUsers =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(CACHED_ROWS)
          .weigher((String id, StoredUser user) -> 5 + user.matches.size() + user.keys().size())
          .build();

  /** All that a result holds of one user. */
  record StoredUser(Profile profile, int candidates, List<Match> matches) {
    List<KeyUse> keys() {
      return profile.keys();
    }

    Optional<Match> matchWith(String other) {
      return matches.stream().filter(match -> match.getUserId().equals(other)).findFirst();
    }
  }

  public Lookups(ShownResult shown) {
    this.shown = shown;
    queries = shown.queries();
  }

  public UserPage user(String id, Window window) throws IOException {
    StoredUser user = read(id);
    return new UserPage(
        shown.account(id),
        Labels.field(user.matches.isEmpty() ? queries.presence(id) : Presence.PRESENT),
        user.profile.totals(),
        user.candidates,
        window.of(user.matches, this::matchRow),
        window.of(user.keys(), use -> new KeyRow(use.key(), use(use, user.profile.share(use)))));
  }

  public PairPage pair(String id, String otherId, Window window) throws IOException {
    if (id.equals(otherId)) {
      throw new IllegalArgumentException("A pair is two different users.");
    }
    StoredUser user = read(id);
    StoredUser other = read(otherId);
    Explanation why = queries.explainer().explain(user.profile, other.profile);
    return new PairPage(
        shown.account(id),
        shown.account(otherId),
        user.profile.totals(),
        other.profile.totals(),
        user.matchWith(otherId)
            .or(() -> other.matchWith(id))
            .map(it -> new Strength(it.getSharedIps(), it.getRarestIpUsers(), it.getScore()))
            .orElse(null),
        window.of(why.keys(), key -> sharedKeyRow(key, why)));
  }

  /** Returns a key's page, if the key is shared. */
  public Optional<KeyPage> key(String kind, String text, Window window) throws IOException {
    return queries.usersOfKey(kind, text, window.from(), window.size()).map(this::keyPage);
  }

  public SearchPage search(String text) throws IOException {
    String id = queries.storedId(text);
    List<String> ids = queries.idsStartingWith(id, SEARCH_HITS);
    Optional<String> address = address(text).filter(unused -> queries.summary().kinds().ips());
    Set<Key> keys = new LinkedHashSet<>();
    for (String spelling : new LinkedHashSet<>(List.of(text, address.orElse(text)))) {
      queries.usersOfKeys(spelling, SEARCH_HITS, 0).forEach(found -> keys.add(found.key()));
    }
    return new SearchPage(
        id,
        Labels.field(queries.presence(id)),
        ids.stream().map(shown::account).toList(),
        List.copyOf(keys),
        address.isPresent(),
        ids.size() == SEARCH_HITS || keys.size() >= SEARCH_HITS);
  }

  StoredUser read(String id) throws IOException {
    StoredUser user = recentUsers.getIfPresent(id);
    return user != null ? user : requireNonNull(load(List.of(id)).get(id));
  }

  /** Reads users who are about to be asked for. That is several times quicker than one by one. */
  void readAhead(Collection<String> ids) throws IOException {
    load(ids.stream().filter(id -> recentUsers.getIfPresent(id) == null).toList());
  }

  private Map<String, StoredUser> load(List<String> ids) throws IOException {
    Map<String, Ranking> rankings =
        Maps.uniqueIndex(queries.result().rankings(ids), Ranking::getUserId);
    Map<String, StoredUser> users = new HashMap<>();
    for (Profile profile : queries.profiles(ids).values()) {
      Ranking ranking =
          rankings.getOrDefault(profile.user(), new Ranking(profile.user(), 0, List.of()));
      users.put(
          profile.user(), new StoredUser(profile, ranking.getCandidates(), ranking.getMatches()));
    }
    recentUsers.putAll(users);
    return users;
  }

  private MatchRow matchRow(Match match) {
    return new MatchRow(
        shown.account(match.getUserId()),
        match.getSharedIps(),
        match.getRarestIpUsers(),
        match.getScore());
  }

  private KeyPage keyPage(KeyUsers found) {
    List<UserRow> users =
        found.uses().stream()
            .map(use -> new UserRow(shown.account(use.user()), use(use, OptionalDouble.empty())))
            .toList();
    return new KeyPage(found.key(), new Listing<>(users, found.key().users()));
  }

  private static SharedKeyRow sharedKeyRow(CommonKey key, Explanation why) {
    return new SharedKeyRow(
        key.key(),
        use(key.one(), why.one().share(key.one())),
        use(key.other(), why.other().share(key.other())),
        key.counts(),
        key.adds());
  }

  private static Use use(KeyUse use, OptionalDouble share) {
    return new Use(
        use.logins(), use.first(), use.last(), share.isPresent() ? share.getAsDouble() : null);
  }

  /** Returns the usual text of an address or a range that is spelled in any way that a log may. */
  private static Optional<String> address(String text) {
    var parser = new AddressParser();
    if (!parser.parse(Slice.of(text).trim())) {
      return Optional.empty();
    }
    var key = new Bytes();
    parser.address().putKey(parser.prefix(), key);
    return Optional.of(Keys.text(key.view(0, new Slice())));
  }
}
