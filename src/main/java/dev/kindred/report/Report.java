package dev.kindred.report;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.kindred.explain.Key;
import dev.kindred.model.Count;
import dev.kindred.query.Queries;
import dev.kindred.report.Views.Account;
import dev.kindred.report.Views.KeyPage;
import dev.kindred.report.Views.LeadsPage;
import dev.kindred.report.Views.PairRow;
import dev.kindred.report.Views.RingPage;
import dev.kindred.report.Views.RingRow;
import dev.kindred.report.Views.UserPage;
import dev.kindred.report.Views.Window;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The offline page of a whole result. It stays under 10 MB, so of a large result it holds the
 * strongest leads, the largest rings, the busiest keys, and their users' best matches.
 */
public final class Report {
  /** The bytes that the data may take. The front end takes about 550,000 more. */
  static final int MOST_BYTES = 9_200_000;

  // Each part stops when all the data so far takes this much, which leaves room for the next.
  private static final int BANNED_END = MOST_BYTES / 100 * 45;
  private static final int LEADS_END = MOST_BYTES / 100 * 60;
  private static final int RINGS_END = MOST_BYTES / 100 * 88;
  private static final int KEYS_END = MOST_BYTES / 100 * 92;
  private static final Window ROWS_IF_FEW = new Window(0, 100);
  private static final Window ROWS_IF_MANY = new Window(0, 20);
  private static final Window RINGS = new Window(0, 300);
  private static final Window RING_MEMBERS = new Window(0, 200);
  private static final int PAIRS_PER_RING = 10;
  private static final int BATCH = 100;

  /** A result with no more users than this is held whole, as far as it fits. */
  private static final int FEW_USERS = 5000;

  private final ShownResult shown;
  private final Lookups lookups;
  private final Findings findings;
  private final boolean hasFewUsers;
  private final Window rows;
  private final HeldPages held = new HeldPages();

  /** Adds an item's pages, and returns false if they do not fit. */
  private interface Adder<T> {
    boolean add(T item) throws IOException;
  }

  private Report(ShownResult shown) throws IOException {
    this.shown = shown;
    hasFewUsers = shown.queries().summary().get(Count.USERS) <= FEW_USERS;
    rows = hasFewUsers ? ROWS_IF_FEW : ROWS_IF_MANY;
    lookups = new Lookups(shown);
    findings = new Findings(shown, lookups);
  }

  public static String render(ShownResult shown) throws IOException {
    About about = About.ofReport(shown);
    return Page.render(about, new Report(shown).choosePages(about));
  }

  private HeldPages.Held choosePages(About about) throws IOException {
    Queries queries = shown.queries();
    IdFilter ids = IdFilter.of(queries);
    held.allowUpTo(BANNED_END);
    held.makeRoomFor(List.of(about, ids));
    LeadsPage all = findings.leads();
    int fromBanned = addLeads(all.fromBanned().rows());
    held.allowUpTo(LEADS_END);
    LeadsPage leads = findings.leads(addLeads(all.pairs()), fromBanned);
    held.allowUpTo(RINGS_END);
    addWhileRoom(findings.rings(RINGS).rings().rows(), RingRow::someUsers, this::addRing);
    held.allowUpTo(KEYS_END);
    addWhileRoom(About.busiestKeys(queries.summary()), key -> List.of(), this::addKey);
    held.allowUpTo(MOST_BYTES);
    if (hasFewUsers) {
      List<Account> users = Lists.transform(queries.idsStartingWith("", FEW_USERS), shown::account);
      addWhileRoom(users, List::of, user -> addUsers(List.of(user)));
      addMatches(rows.size());
    } else {
      addMatches(1);
    }
    return held.with(leads, findings.rings(new Window(0, 0)), ids);
  }

  /** Returns how many of the leads fit, with their pages. */
  private int addLeads(List<PairRow> leads) throws IOException {
    return addWhileRoom(
        leads,
        lead -> List.of(lead.user(), lead.other()),
        lead -> addPair(lead.user(), lead.other()) && held.makeRoomFor(lead));
  }

  /** A ring is listed only if all of its drawn users have their pages. */
  private boolean addRing(RingRow ring) throws IOException {
    RingPage page = findings.ring(ring.strongest().user().id(), RING_MEMBERS).orElseThrow();
    if (!addUsers(page.drawn()) || !held.add(page)) {
      return false;
    }
    for (PairRow match : Iterables.limit(page.matches().rows(), PAIRS_PER_RING)) {
      addPair(match.user(), match.other());
    }
    return true;
  }

  private boolean addKey(Key key) throws IOException {
    Optional<KeyPage> page = lookups.key(key.kind(), key.text(), rows);
    return page.isEmpty() || held.add(page.get());
  }

  /** Adds every held user's first match, then every user's second, and so on. */
  private void addMatches(int perUser) throws IOException {
    List<List<Account>> pairs = new ArrayList<>();
    for (int place = 0; place < perUser; place++) {
      for (UserPage page : held.users()) {
        if (place < page.matches().rows().size()) {
          pairs.add(List.of(page.user(), page.matches().rows().get(place).other()));
        }
      }
    }
    addWhileRoom(pairs, pair -> pair, pair -> addPair(pair.get(0), pair.get(1)));
  }

  private boolean addPair(Account user, Account other) throws IOException {
    return addUsers(List.of(user, other))
        && (held.hasPair(user.id(), other.id())
            || held.add(lookups.pair(user.id(), other.id(), rows)));
  }

  private boolean addUsers(List<Account> users) throws IOException {
    for (Account user : users) {
      if (!held.hasUser(user.id()) && !held.add(lookups.user(user.id(), rows))) {
        return false;
      }
    }
    return true;
  }

  /** Adds items until one does not fit, and returns their number. Their users are read ahead. */
  private <T> int addWhileRoom(List<T> items, Function<T, List<Account>> users, Adder<T> adder)
      throws IOException {
    int added = 0;
    for (List<T> batch : Lists.partition(items, BATCH)) {
      lookups.readAhead(batch.stream().map(users).flatMap(List::stream).map(Account::id).toList());
      for (T item : batch) {
        if (!adder.add(item)) {
          return added;
        }
        added++;
      }
    }
    return added;
  }
}
