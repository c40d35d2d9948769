package dev.kindred.report;

import static java.util.Objects.requireNonNull;

import dev.kindred.explain.CommonKey;
import dev.kindred.explain.Key;
import dev.kindred.explain.Profile;
import dev.kindred.lead.LeadFilter;
import dev.kindred.model.Count;
import dev.kindred.query.LeadList;
import dev.kindred.query.MatchedPair;
import dev.kindred.query.Queries;
import dev.kindred.query.StrongestPairs;
import dev.kindred.ranking.RankingDecoder;
import dev.kindred.report.Views.LeadsPage;
import dev.kindred.report.Views.Listing;
import dev.kindred.report.Views.PairRow;
import dev.kindred.report.Views.RingPage;
import dev.kindred.report.Views.RingRow;
import dev.kindred.report.Views.RingsPage;
import dev.kindred.report.Views.Window;
import dev.kindred.ring.RingBuilder;
import dev.kindred.ring.Rings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A result's leads and rings, which take one pass over all of its rankings. Immutable. */
public final class Findings {
  private static final int LEADS = 1000;
  private static final int REASONS = 2;
  private static final int NAMED_MEMBERS = 4;
  private static final Window RING_KEYS = new Window(0, 60);

  private final Lookups lookups;
  private final ShownResult shown;
  private final StrongestPairs strongest = new StrongestPairs(LEADS);
  private final RingIndex rings;
  private final long crowdedMatches;
  private final List<PairRow> leads;
  private final Listing<PairRow> leadsFromBanned;

  /** Reads the whole result. A pair whose keys are all crowded is no lead. */
  public Findings(ShownResult shown, Lookups lookups) throws IOException {
    this.lookups = lookups;
    this.shown = shown;
    var builder = new RingBuilder(shown.rule());
    shown.queries().result().forEach(ranking -> scan(ranking, builder));
    crowdedMatches = builder.crowdedMatches();
    rings = new RingIndex(builder, shown.bans().keySet());
    leads = withReasons(strongest.toList());
    boolean listsBanned = !shown.bans().isEmpty() && shown.queries().result().hasAffinities();
    leadsFromBanned = listsBanned ? leadsFromBanned() : new Listing<>(List.of(), 0);
  }

  public LeadsPage leads() {
    return leads(leads.size(), leadsFromBanned.rows().size());
  }

  /** Returns the page with only so many of each list of leads. */
  LeadsPage leads(int listed, int listedFromBanned) {
    List<MatchedPair> all = strongest.toList();
    List<MatchedPair> pairs = all.subList(0, listed);
    Optional<MatchedPair> last = pairs.stream().reduce((earlier, later) -> later);
    return new LeadsPage(
        leads.subList(0, listed),
        strongest.droppedWeaker()
            || last.filter(it -> !it.isAsStrongAs(all.get(all.size() - 1))).isPresent(),
        last.map(strongest::countAsStrongAs).orElse(0L),
        last.map(it -> pairs.stream().filter(it::isAsStrongAs).count()).orElse(0L),
        new Listing<>(leadsFromBanned.rows().subList(0, listedFromBanned), leadsFromBanned.all()),
        rings.largestFirst().size(),
        rings.members());
  }

  public RingsPage rings(Window window) {
    List<RingIndex.Entry> all = rings.largestFirst();
    long users = shown.queries().summary().get(Count.USERS);
    return new RingsPage(
        window.of(all, this::ringRow),
        !all.isEmpty() && Rings.swallows(all.get(0).size(), users),
        crowdedMatches);
  }

  /** Returns the ring that a user is in, if any. */
  public Optional<RingRow> ringOf(String user) {
    return rings.ringOf(user).map(this::ringRow);
  }

  /** Returns the page of the ring that a user is in, with a window on its members. */
  public Optional<RingPage> ring(String user, Window members) throws IOException {
    RingIndex.Entry ring = rings.ringOf(user).orElse(null);
    if (ring == null) {
      return Optional.empty();
    }
    var drawing = new RingDrawing(ring, shown, lookups);
    return Optional.of(
        new RingPage(
            ringRow(ring),
            members.of(ring, shown::account),
            drawing.users().stream().map(shown::account).toList(),
            RING_KEYS.of(drawing.keys(), Function.identity()),
            Window.ALL.of(drawing.matches(), match -> pairRow(match, null))));
  }

  private void scan(RankingDecoder ranking, RingBuilder builder) {
    int maxKeyUsers = shown.rule().maxIpUsers();
    while (ranking.nextMatch()) {
      builder.addMatch(ranking);
      if (ranking.rarest() <= maxKeyUsers) {
        strongest.offer(ranking);
      }
    }
  }

  private List<PairRow> withReasons(List<MatchedPair> pairs) throws IOException {
    Queries queries = shown.queries();
    Map<String, Profile> profiles =
        queries.profiles(pairs.stream().flatMap(it -> Stream.of(it.user(), it.other())).toList());
    List<PairRow> rows = new ArrayList<>();
    for (MatchedPair pair : pairs) {
      Profile user = requireNonNull(profiles.get(pair.user()));
      Profile other = requireNonNull(profiles.get(pair.other()));
      List<CommonKey> keys = queries.explainer().explain(user, other).keys();
      rows.add(
          pairRow(
              pair,
              keys.stream().filter(CommonKey::counts).limit(REASONS).map(CommonKey::key).toList()));
    }
    return rows;
  }

  /** Returns what {@code kindred leads --banned} lists. */
  private Listing<PairRow> leadsFromBanned() throws IOException {
    LeadFilter filter = LeadFilter.create().withBanned(shown.bans());
    List<PairRow> rows = new ArrayList<>();
    var found =
        new LeadList(shown.queries(), filter, Set.of(), filter.defaults().minScore(), LEADS);
    found.forEach(
        lead ->
            rows.add(
                new PairRow(
                    shown.account(lead.getUserId()),
                    shown.account(lead.getOtherId()),
                    lead.getSharedKeys(),
                    null,
                    lead.getScore(),
                    lead.getReasons().stream()
                        .limit(REASONS)
                        .map(it -> new Key(it.getKind(), it.getKey(), it.getUsers()))
                        .toList())));
    return new Listing<>(rows, found.found());
  }

  private RingRow ringRow(RingIndex.Entry ring) {
    return new RingRow(
        ring.size(),
        ring.density,
        ring.banned,
        pairRow(ring.strongest(), null),
        ring.stream().limit(NAMED_MEMBERS).map(shown::account).toList());
  }

  private PairRow pairRow(MatchedPair pair, @Nullable List<Key> reasons) {
    return new PairRow(
        shown.account(pair.user()),
        shown.account(pair.other()),
        pair.sharedKeys(),
        pair.rarestKeyUsers(),
        shown.queries().result().hasScores() && pair.score() > 0 ? pair.score() : null,
        reasons);
  }
}
