package dev.kindred.cli;

import dev.kindred.io.table.Summary;
import dev.kindred.model.Count;
import java.util.ArrayList;
import java.util.List;

/**
 * Says what it can mean that a look-up found nothing. It lists only what this run could have done.
 */
final class EmptyAnswers {
  private EmptyAnswers() {}

  /** Says {@code answer}, then {@code plainReason}, and then each cut that could be the reason. */
  static void explain(String answer, String plainReason, Summary summary, Console console) {
    List<String> reasons = new ArrayList<>(List.of(plainReason));
    String frequent = summary.option("frequent-ips").orElseThrow();
    if (!frequent.equals("all")) {
      reasons.add(
          "the IP was not among a user's most used, and --frequent-ips %s cut it"
              .formatted(frequent));
    }
    if (summary.get(Count.CROWDED_IPS) > 0) {
      reasons.add(
          "the IP was crowded, and --max-ip-users %s dropped it"
              .formatted(summary.option("max-ip-users").orElseThrow()));
    }
    if (summary.get(Count.ROWS_USED) < summary.get(Count.ROWS_READ)) {
      reasons.add("the logins were among the rows left out, which _summary.json accounts for");
    }
    summary
        .option("min-shared")
        .filter(ips -> !ips.equals("1"))
        .ifPresent(ips -> reasons.add("--min-shared %s asked for more".formatted(ips)));
    summary
        .option("max-gap")
        .ifPresent(gap -> reasons.add("the visits were further apart than --max-gap"));
    console.say(answer + " That can mean:");
    reasons.forEach(reason -> console.say("  - " + reason));
  }
}
