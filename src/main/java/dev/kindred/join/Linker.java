package dev.kindred.join;

import dev.kindred.model.KeyLink;
import dev.kindred.model.KindredException;
import dev.kindred.model.Kinds;
import dev.kindred.model.ListMember;
import dev.kindred.model.MatchOptions;
import dev.kindred.score.Affinity;
import dev.kindred.score.Scoring;
import java.io.Serializable;
import java.util.Set;
import org.apache.crunch.Emitter;
import org.jspecify.annotations.Nullable;

/** Makes the link, if there is one, between two visits to the same IP. */
final class Linker implements Serializable {
  private static final long serialVersionUID = 1;

  private final Scoring scoring;
  private final Affinity affinity;
  private final @Nullable Set<String> onlyUsers;

  Linker(MatchOptions options, Kinds kinds) {
    scoring = new Scoring(options);
    affinity = new Affinity(options, kinds);
    onlyUsers = options.onlyUsers().orElse(null);
  }

  void link(ListMember visit, ListMember other, Emitter<KeyLink> out) {
    String user = visit.getUserId();
    if (user.equals(other.getUserId()) || (onlyUsers != null && !onlyUsers.contains(user))) {
      return;
    }
    int bothIps = visit.getUserIps() + other.getUserIps();
    double added = affinity.ofKey(visit.getShare(), other.getShare(), visit.getIpUsers());
    out.emit(
        new KeyLink(
            user, other.getUserId(), visit.getIpUsers(), bothIps, counts(visit, other), added));
  }

  private boolean counts(ListMember visit, ListMember other) {
    if (!scoring.isTimed()) {
      return true;
    }
    if (visit.getFirstTime() == null || other.getFirstTime() == null) {
      throw new KindredException(
          "A visit to %s has no time, which maxGap needs.".formatted(visit.getIp()));
    }
    return scoring.counts(
        visit.getFirstTime(), visit.getLastTime(), other.getFirstTime(), other.getLastTime());
  }
}
