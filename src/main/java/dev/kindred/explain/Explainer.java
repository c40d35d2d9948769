package dev.kindred.explain;

import com.google.common.collect.Lists;
import dev.kindred.model.Kinds;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.score.Affinity;
import dev.kindred.score.Scoring;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes a match apart, by the rules that scored it. Immutable. */
public final class Explainer implements Serializable {
  private static final long serialVersionUID = 1;

  private final Kinds kinds;
  private final Scoring scoring;
  private final @Nullable Affinity affinity;

  public Explainer(MatchOptions options, Kinds kinds) {
    this.kinds = kinds;
    scoring = new Scoring(options);
    affinity = options.rank() == Rank.AFFINITY ? new Affinity(options, kinds) : null;
  }

  public Explanation explain(Profile one, Profile other) {
    Map<Key, KeyUse> others = new HashMap<>();
    other.keys().forEach(use -> others.put(use.key(), use));
    List<CommonKey> common = new ArrayList<>();
    for (KeyUse use : one.keys()) {
      KeyUse theirs = others.get(use.key());
      if (theirs != null) {
        boolean counts = counts(use, theirs);
        common.add(new CommonKey(use, theirs, counts, counts ? adds(one, use, other, theirs) : 0));
      }
    }
    // The sort is stable, so keys that add the same stay rarest first.
    common.sort(Comparator.comparingDouble(CommonKey::adds).reversed());
    return new Explanation(one, other, List.copyOf(common));
  }

  /** Says whether two uses of one key are as close together as {@code --max-gap} asks. */
  public boolean counts(KeyUse one, KeyUse other) {
    return one.first() == null
        || one.last() == null
        || other.first() == null
        || other.last() == null
        || scoring.counts(one.first(), one.last(), other.first(), other.last());
  }

  /**
   * Returns the keys of which anybody must share one to reach this affinity with a user. Those left
   * out are the most crowded, as many as cannot reach it together.
   */
  public List<Key> decisiveKeys(Profile user, double minScore) {
    Affinity affinity = Objects.requireNonNull(this.affinity, "the rank must be affinity");
    List<Key> keys = new ArrayList<>();
    double rarity = 0;
    for (KeyUse use : Lists.reverse(user.keys())) {
      Key key = use.key();
      rarity += affinity.weighted(share(user, use), kinds.number(key.kind())) / (key.users() - 1);
      if (affinity.bound(rarity, user.keys().size()) >= minScore) {
        keys.add(key);
      }
    }
    return keys;
  }

  private double adds(Profile one, KeyUse use, Profile other, KeyUse theirs) {
    if (affinity == null) {
      return 0;
    }
    int kind = kinds.number(use.key().kind());
    return affinity.ofKey(
        affinity.weighted(share(one, use), kind),
        affinity.weighted(share(other, theirs), kind),
        use.key().users());
  }

  private static double share(Profile profile, KeyUse use) {
    Totals totals = Objects.requireNonNull(profile.totals(), "affinity needs the users' totals");
    return Affinity.share(use.logins(), totals.logins(use.key().kind()));
  }
}
