package dev.kindred.join;

import dev.kindred.model.KindredException;
import dev.kindred.model.Link;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.SharedVisit;
import dev.kindred.rank.Scoring;
import java.io.Serializable;
import java.util.Set;
import org.apache.crunch.Emitter;
import org.jspecify.annotations.Nullable;

/** Makes the link, if there is one, between two visits to the same IP. */
final class Linker implements Serializable {
  private static final long serialVersionUID = 1;

  private final Scoring scoring;
  private final boolean timed;
  private final @Nullable Set<String> onlyUsers;

  Linker(MatchOptions options) {
    scoring = new Scoring(options);
    timed = options.maxGap().isPresent();
    onlyUsers = options.onlyUsers().orElse(null);
  }

  void link(SharedVisit visit, SharedVisit other, Emitter<Link> out) {
    String user = visit.getUserId();
    if (user.equals(other.getUserId()) || (onlyUsers != null && !onlyUsers.contains(user))) {
      return;
    }
    int bothIps = visit.getUserIps() + other.getUserIps();
    out.emit(new Link(user, other.getUserId(), visit.getIpUsers(), bothIps, counts(visit, other)));
  }

  private boolean counts(SharedVisit visit, SharedVisit other) {
    if (!timed) {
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
