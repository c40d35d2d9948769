package dev.kindred.lead;

import dev.kindred.explain.CommonKey;
import dev.kindred.explain.Explanation;
import dev.kindred.model.Reason;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** The few keys that say the most about a pair. */
public final class Reasons {
  private static final int MOST = 3;

  private Reasons() {}

  /** Returns the strongest of the keys that count. */
  public static List<Reason> of(Explanation pair) {
    return pair.keys().stream()
        .filter(CommonKey::counts)
        .limit(MOST)
        .map(its -> new Reason(its.key().kind(), its.key().text(), its.key().users(), its.adds()))
        .toList();
  }

  /** Returns text such as "device_id d7 (2 users); ip 192.0.2.1 (3 users); and 4 more". */
  public static String text(List<Reason> reasons, int sharedKeys) {
    var text = new StringJoiner("; ");
    for (Reason reason : reasons) {
      text.add(
          String.format(
              Locale.ROOT,
              "%s %s (%d users)",
              reason.getKind(),
              reason.getKey(),
              reason.getUsers()));
    }
    if (sharedKeys > reasons.size()) {
      text.add("and " + (sharedKeys - reasons.size()) + " more");
    }
    return text.toString();
  }
}
