package dev.kindred.lead;

import dev.kindred.explain.CommonKey;
import dev.kindred.explain.Explanation;
import dev.kindred.explain.Totals;
import dev.kindred.model.Lead;
import dev.kindred.model.Reason;
import java.util.List;
import java.util.StringJoiner;

/** The few keys that say the most about a lead. */
public final class Reasons {
  private static final int MOST = 3;

  private Reasons() {}

  /** Returns a lead with its strongest keys, and with its other account's first login. */
  public static Lead addTo(Lead lead, Explanation pair) {
    List<Reason> reasons =
        pair.keys().stream()
            .filter(CommonKey::counts)
            .limit(MOST)
            .map(
                its ->
                    new Reason(its.key().kind(), its.key().text(), its.key().users(), its.adds()))
            .toList();
    Totals other = pair.other().totals();
    return new Lead(
        lead.getUserId(),
        lead.getOtherId(),
        lead.getScore(),
        lead.getSharedKeys(),
        other == null ? null : other.first(),
        reasons);
  }

  /** Returns text such as "device_id d7 (2 users); ip 192.0.2.1 (3 users); and 4 more". */
  public static String text(Lead lead) {
    var text = new StringJoiner("; ");
    for (Reason reason : lead.getReasons()) {
      text.add(reason.getKind() + " " + reason.getKey() + " (" + reason.getUsers() + " users)");
    }
    if (lead.getReasons().size() == MOST && lead.getSharedKeys() > MOST) {
      text.add("and " + (lead.getSharedKeys() - MOST) + " more");
    }
    return text.toString();
  }
}
