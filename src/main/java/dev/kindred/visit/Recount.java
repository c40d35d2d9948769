package dev.kindred.visit;

import dev.kindred.entry.Layout;
import dev.kindred.list.DropCrowded;
import dev.kindred.model.Kinds;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.task.Partitioning;

/**
 * Jaccard divides by the keys that each user has without the crowded ones. Only a shuffle by key
 * shows which those are, so the users' keys are then counted again.
 */
public final class Recount {
  private Recount() {}

  /** Returns the visits with the right counts. Cost: two shuffles, if the options need them. */
  public static Packed<Visit> ifNeeded(Packed<Visit> frequent, Kinds kinds, MatchOptions options) {
    return ifNeeded(frequent, kinds, options, Layout.ofVisits(options));
  }

  static Packed<Visit> ifNeeded(
      Packed<Visit> frequent, Kinds kinds, MatchOptions options, Layout layout) {
    if (!DropCrowded.isNeededBy(options)) {
      return frequent;
    }
    var countKeys =
        new KeepFrequent(
            KeepFrequent.ALL_KEYS,
            kinds,
            layout,
            new VisitCodec(layout),
            KeepFrequent.NO_EXPIRY,
            true);
    return frequent
        .shuffle(Partitioning.BY_KEY, new DropCrowded(options.maxIpUsers(), layout))
        .shuffle(Partitioning.BY_USER, countKeys);
  }
}
