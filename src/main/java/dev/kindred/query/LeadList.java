package dev.kindred.query;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.primitives.Ints;
import dev.kindred.explain.Profile;
import dev.kindred.explain.Totals;
import dev.kindred.io.table.Summary;
import dev.kindred.lead.LeadFilter;
import dev.kindred.lead.Leads;
import dev.kindred.lead.Reasons;
import dev.kindred.model.Count;
import dev.kindred.model.Lead;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Stream;

/** The strongest leads of a result that has affinities, and counts of those that are not listed. */
public final class LeadList {
  /** Roughly the heap that a profile takes for each of its keys. A lead takes as much. */
  private static final int RECORD_BYTES = 250;

  /** How many accounts' first logins are looked up together. */
  private static final int TIMES_AT_ONCE = 50_000;

  /** Takes one lead. */
  public interface LeadVisitor {
    void visit(Lead lead) throws IOException;
  }

  private final Queries queries;
  private final LeadFilter filter;
  private final Set<String> excluded;
  private final int limit;
  private final PriorityQueue<Lead> weakestFirst =
      new PriorityQueue<>(Leads.STRONGEST_FIRST.reversed());
  private final List<Lead> needingTimes = new ArrayList<>();
  private long found;
  private long known;
  private long older;
  private long undated;

  /** Reads the whole result. No lead has a user who is among the {@code excluded}. */
  public LeadList(
      Queries queries, LeadFilter filter, Set<String> excluded, double minScore, int limit)
      throws IOException {
    this.queries = queries;
    this.filter = filter;
    this.limit = limit;
    this.excluded = excluded;
    if (minScore < queries.summary().options().minScore() && reachesAnyScore(queries, filter)) {
      new EvidenceMatches(queries, filter.banned(), minScore).forEach(this::consider);
    } else {
      queries.forEachPair(match -> match.score() >= minScore, this::consider);
    }
    compareWithBanTimes();
  }

  /** Says whether leads can be found that are weaker than the result's own lowest score. */
  public static boolean reachesAnyScore(Queries queries, LeadFilter filter) {
    return filter.hasBans() && queries.hasTotals() && queries.summary().watchedUsers().isEmpty();
  }

  /** Visits the listed leads, the strongest first. Only these have their reasons looked up. */
  public void forEach(LeadVisitor visitor) throws IOException {
    List<Lead> leads = weakestFirst.stream().sorted(Leads.STRONGEST_FIRST).toList();
    for (List<Lead> batch : Lists.partition(leads, batchSize())) {
      Map<String, Profile> profiles =
          queries.profiles(
              batch.stream().flatMap(its -> Stream.of(its.getUserId(), its.getOtherId())).toList());
      for (Lead lead : batch) {
        Profile user = requireNonNull(profiles.get(lead.getUserId()));
        Profile other = requireNonNull(profiles.get(lead.getOtherId()));
        visitor.visit(Reasons.addTo(lead, queries.explainer().explain(user, other)));
      }
    }
  }

  public int listed() {
    return weakestFirst.size();
  }

  /** Returns the number of leads, whether they are listed or beyond the limit. */
  public long found() {
    return found;
  }

  /** Returns the number of pairs that were left out for being known. */
  public long known() {
    return known;
  }

  /** Returns the number of pairs that were left out for an account that is older than the ban. */
  public long older() {
    return older;
  }

  /** Returns the number of leads whose ban has a time, while the other account has none. */
  public long undated() {
    return undated;
  }

  /**
   * Returns how many leads' users to look up together. A large batch reads most of the evidence, so
   * there should be few, but its profiles must fit into a part of the heap that the leads leave.
   */
  private int batchSize() {
    Summary summary = queries.summary();
    long keysPerUser = summary.get(Count.VISITS) / Math.max(summary.get(Count.USERS), 1);
    long bytesPerLead = 2 * (2 + keysPerUser) * RECORD_BYTES;
    long free = Runtime.getRuntime().maxMemory() - (long) listed() * RECORD_BYTES;
    return Ints.saturatedCast(Math.max(free / 4 / bytesPerLead, 100));
  }

  private void consider(MatchedPair pair) throws IOException {
    Lead lead =
        filter.toLead(pair.user(), pair.other(), pair.score(), pair.sharedKeys()).orElse(null);
    if (lead == null || excluded.contains(pair.user()) || excluded.contains(pair.other())) {
      return;
    }
    if (filter.isKnown(lead)) {
      known++;
    } else if (!filter.hasBanTime(lead)) {
      keep(lead);
    } else {
      needingTimes.add(lead);
      if (needingTimes.size() >= TIMES_AT_ONCE) {
        compareWithBanTimes();
      }
    }
  }

  private void compareWithBanTimes() throws IOException {
    Map<String, Totals> totals =
        queries.totals(needingTimes.stream().map(Lead::getOtherId).toList());
    for (Lead lead : needingTimes) {
      Totals other = totals.get(lead.getOtherId());
      lead.setFirstSeen(other == null ? null : other.first());
      if (filter.predatesBan(lead)) {
        older++;
      } else {
        undated += lead.getFirstSeen() == null ? 1 : 0;
        keep(lead);
      }
    }
    needingTimes.clear();
  }

  private void keep(Lead lead) {
    found++;
    weakestFirst.add(lead);
    if (weakestFirst.size() > limit) {
      weakestFirst.remove();
    }
  }
}
