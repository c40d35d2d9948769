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

  /** Says {@code answer}, then {@code plainReason}, and then each cut that could hide a visit. */
  static void explainNoIp(String answer, String plainReason, Summary summary, Console console) {
    say(answer, reasonsForNoIp(plainReason, summary), console);
  }

  /** Like {@link #explainNoIp}, and it adds the options that make a shared IP no match. */
  static void explainNoMatch(String answer, String plainReason, Summary summary, Console console) {
    List<String> reasons = reasonsForNoIp(plainReason, summary);
    summary
        .option("min-shared")
        .filter(ips -> !ips.equals("1"))
        .ifPresent(ips -> reasons.add("--min-shared %s asked for more".formatted(ips)));
    summary
        .option("max-gap")
        .ifPresent(gap -> reasons.add("the visits were further apart than --max-gap"));
    say(answer, reasons, console);
  }

  private static List<String> reasonsForNoIp(String plainReason, Summary summary) {
    List<String> reasons = new ArrayList<>(List.of(plainReason));
    if (summary.get(Count.VISITS_CUT) > 0) {
      reasons.add(
          "the IP was not among a user's most used, and --frequent-ips %s cut it"
              .formatted(summary.option("frequent-ips").orElseThrow()));
    }

    if (summary.get(Count.CROWDED_IPS) > 0) {
      reasons.add(
          "the IP was crowded, and --max-ip-users %s dropped it"
              .formatted(summary.option("max-ip-users").orElseThrow()));
    }
    if (summary.get(Count.ROWS_USED) < summary.get(Count.ROWS_READ)) {
      reasons.add("the logins were among the rows left out, which _summary.json accounts for");
    }
    return reasons;
  }

  private static void say(String answer, List<String> reasons, Console console) {
    console.say(answer + " That can mean:");
    reasons.forEach(reason -> console.say("  - " + reason));
  }
}
