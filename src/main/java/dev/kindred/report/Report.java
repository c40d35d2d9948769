package dev.kindred.report;

import dev.kindred.explain.Key;
import dev.kindred.query.Queries;
import dev.kindred.report.Views.Account;
import dev.kindred.report.Views.KeyPage;
import dev.kindred.report.Views.LeadsPage;
import dev.kindred.report.Views.MatchRow;
import dev.kindred.report.Views.PairRow;
import dev.kindred.report.Views.RingPage;
import dev.kindred.report.Views.RingRow;
import dev.kindred.report.Views.Window;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/**
 * The offline page of a whole result. It stays under 10 MB, so of a large result it holds the
 * strongest leads, the largest rings, the busiest keys, and then their users' neighbours.
 */
public final class Report {
  /** The bytes that the data may take. The front end takes about 550,000 more. */
  static final int MOST_BYTES = 9_200_000;

  private static final int LEADS_END = MOST_BYTES / 100 * 60;
  private static final int RINGS_END = MOST_BYTES / 100 * 88;
  private static final int KEYS_END = MOST_BYTES / 100 * 92;
  private static final int MOST_USERS = 20_000;
  private static final Window ROWS = new Window(0, 50);
  private static final Window RINGS = new Window(0, 300);
  private static final Window RING_MEMBERS = new Window(0, 200);
  private static final int PAIRS_PER_RING = 10;

  private final Queries queries;
  private final Lookups lookups;
  private final Findings findings;
  private final HeldPages held = new HeldPages();

  private Report(ShownResult shown) throws IOException {
    queries = shown.queries();
    lookups = new Lookups(shown);
    findings = new Findings(shown, lookups);
  }

  public static String render(ShownResult shown) throws IOException {
    About about = About.ofReport(shown);
    return Page.render(about, new Report(shown).choosePages(about));
  }

  private HeldPages.Held choosePages(About about) throws IOException {
    IdFilter ids = IdFilter.of(queries);
    held.allowUpTo(LEADS_END);
    held.makeRoomFor(List.of(about, ids));
    LeadsPage all = findings.leads();
    int fromBanned = addLeads(all.fromBanned());
    LeadsPage leads = findings.leads(addLeads(all.pairs()), fromBanned);
    held.allowUpTo(RINGS_END);
    addRings();
    held.allowUpTo(KEYS_END);
    addKeys(About.busiestKeys(queries.summary()));
    held.allowUpTo(MOST_BYTES);
    addOtherUsers();
    return held.with(leads, findings.rings(new Window(0, 0)), ids);
  }

  /** Returns how many of the leads fit, with their pages. */
  private int addLeads(List<PairRow> leads) throws IOException {
    int added = 0;
    for (PairRow lead : leads) {
      if (!addPair(lead.user(), lead.other()) || !held.makeRoomFor(lead)) {
        break;
      }
      added++;
    }
    return added;
  }

  /** A ring is listed only if all of its drawn users have their pages. */
  private void addRings() throws IOException {
    for (RingRow ring : findings.rings(RINGS).rings().rows()) {
      RingPage page = findings.ring(ring.strongest().user().id(), RING_MEMBERS).orElseThrow();
      if (!addUsers(page.drawn().stream().map(Account::id).toList()) || !held.add(page)) {
        return;
      }
      for (PairRow match : page.matches().rows().stream().limit(PAIRS_PER_RING).toList()) {
        addPair(match.user(), match.other());
      }
    }
  }

  private void addKeys(List<Key> keys) throws IOException {
    for (Key key : keys) {
      Optional<KeyPage> page = lookups.key(key.kind(), key.text(), ROWS);
      if (page.isPresent() && !held.add(page.get())) {
        return;
      }
    }
  }

  /** Fills the room that is left: first with the held users' best matches, then with anybody. */
  private void addOtherUsers() throws IOException {
    if (addMatches(1) && addUsers(queries.idsStartingWith("", MOST_USERS))) {
      addMatches(ROWS.size());
    }
  }

  /** Adds every held user's first match, then every user's second, and so on. */
  private boolean addMatches(int perUser) throws IOException {
    for (int place = 0; place < perUser; place++) {
      for (int i = 0; i < held.users().size(); i++) {
        List<MatchRow> matches = held.users().get(i).matches().rows();
        if (place < matches.size()
            && !addPair(held.users().get(i).user(), matches.get(place).other())) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean addPair(Account user, Account other) throws IOException {
    return addUsers(List.of(user.id(), other.id()))
        && (held.hasPair(user.id(), other.id())
            || held.add(lookups.pair(user.id(), other.id(), ROWS)));
  }

  private boolean addUsers(List<String> ids) throws IOException {
    for (String id : ids) {
      if (!held.hasUser(id) && !held.add(lookups.user(id, ROWS))) {
        return false;
      }
    }
    return true;
  }
}
