package dev.kindred.query;

import dev.kindred.io.table.Summary;
import dev.kindred.model.Count;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import java.util.ArrayList;
import java.util.List;

/** What it can mean that a question found nothing. Only what this run could have done is listed. */
public final class EmptyAnswers {
  private EmptyAnswers() {}

  /** Returns {@code plainReason}, and then each cut that could hide a shared key. */
  public static List<String> reasonsForNoKey(String plainReason, Summary summary) {
    MatchOptions options = summary.options();
    String key = summary.keyNoun();
    List<String> reasons = new ArrayList<>(List.of(plainReason));
    if (summary.get(Count.VISITS_CUT) > 0) {
      reasons.add(
          "the %s was not among a user's most used, and --frequent-ips %d cut it"
              .formatted(key, options.frequentIps()));
    }
    if (summary.get(Count.CROWDED_IPS) > 0) {
      reasons.add(
          "the %s was crowded, and --max-ip-users %d dropped it"
              .formatted(key, options.maxIpUsers()));
    }
    if (summary.get(Count.ROWS_USED) < summary.get(Count.ROWS_READ)) {
      reasons.add("the logins were among the rows left out, which _summary.json accounts for");
    }
    return reasons;
  }

  /** Like {@link #reasonsForNoKey}, and it adds the options that make a shared key no match. */
  public static List<String> reasonsForNoMatch(String plainReason, Summary summary) {
    MatchOptions options = summary.options();
    List<String> reasons = reasonsForNoKey(plainReason, summary);
    if (summary.watchedUsers().isPresent()) {
      reasons.add("it is not among the users that --only-users or --banned had ranked");
    }
    if (options.rank() == Rank.AFFINITY) {
      reasons.add("no affinity reached --min-score %s".formatted(options.minScore()));
    }
    if (options.minShared() > 1) {
      reasons.add("--min-shared %d asked for more".formatted(options.minShared()));
    }
    options.maxGap().ifPresent(gap -> reasons.add("the visits were further apart than --max-gap"));
    return reasons;
  }
}
