package dev.kindred.cli;

import static dev.kindred.cli.Wording.count;
import static dev.kindred.cli.Wording.number;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kindred.io.log.CleaningRecord;
import dev.kindred.io.table.Summary;
import dev.kindred.io.table.Summary.BusyIp;
import dev.kindred.model.Count;
import dev.kindred.model.Kinds;
import dev.kindred.model.LeftOut;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The few lines of a summary that are printed after every run. */
final class SummaryText {
  private static final int FEWEST_USERS_FOR_A_PROXY = 100;
  private static final int LISTED = 5;

  private SummaryText() {}

  static void print(Summary summary, Console console) {
    Kinds kinds = CleaningRecord.kinds(summary.cleaning());
    console.say(
        "Read %s%s, and used %s."
            .formatted(
                count(summary.get(Count.ROWS_READ), "row"),
                columns(summary, kinds),
                kinds.areSeveral()
                    ? number(summary.get(Count.ROWS_USED)) + " of them"
                    : count(summary.get(Count.LOGINS_USED), "login")));
    if (kinds.areSeveral()) {
      console.say("Linked users by %s.".formatted(String.join(", ", keyColumns(summary, kinds))));
    }
    printLeftOut(summary, console);
    if (summary.kind() == Summary.Kind.VISITS) {
      console.say(
          "Found %s by %s."
              .formatted(
                  count(summary.get(Count.VISITS), "visit"),
                  count(summary.get(Count.USERS), "user")));
      return;
    }
    String ip = CleaningRecord.hasKeys(summary.cleaning()) ? "key" : "IP";
    console.say(
        "Found %s on %s, and %s for %s of them."
            .formatted(
                count(summary.get(Count.USERS), "user"),
                count(summary.get(Count.IPS), ip),
                count(summary.get(Count.MATCHES), "match"),
                number(summary.get(Count.RANKINGS))));
    printCuts(summary, ip, console);
    summary.busiestIps().stream()
        .findFirst()
        .ifPresent(busiest -> printBusiest(busiest, ip, summary, console));
    List<String> missing = summary.missingUsers();
    if (!missing.isEmpty()) {
      console.say(
          "The input lacks %s of --only-users: %s."
              .formatted(count(missing.size(), "id"), some(missing)));
    }
  }

  private static String columns(Summary summary, Kinds kinds) {
    JsonNode inputs = summary.json().path("inputs");
    JsonNode first = inputs.path(0);
    if (inputs.size() != 1 || !first.has("user_column")) {
      return "";
    }
    String vendor = first.has("vendor") ? first.path("vendor").asText() + "; " : "";
    String user = first.path("user_column").asText();
    return kinds.areSeveral()
        ? " (%susers in %s)".formatted(vendor, user)
        : " (%scolumns %s and %s)"
            .formatted(vendor, user, String.join(", ", keyColumns(summary, kinds)));
  }

  /** Returns the IP columns of all the files, and then the other kinds. */
  private static Set<String> keyColumns(Summary summary, Kinds kinds) {
    Set<String> columns = new LinkedHashSet<>();
    for (JsonNode ips : summary.json().path("inputs").findValues("ip_column")) {
      columns.addAll(List.of(ips.asText().split(", ", -1)));
    }
    columns.addAll(columns.isEmpty() ? kinds.names() : kinds.columns());
    return columns;
  }

  private static void printLeftOut(Summary summary, Console console) {
    long rows = summary.get(Count.ROWS_READ) - summary.get(Count.ROWS_USED);
    if (rows > 0) {
      String reasons =
          Stream.of(LeftOut.values())
              .filter(reason -> summary.get(reason) > 0)
              .map(
                  reason ->
                      "%s (%s)".formatted(phrase(reason, summary), number(summary.get(reason))))
              .collect(Collectors.joining(", "));
      console.say("Left out %s: %s.".formatted(count(rows, "row"), reasons));
    }
    long skipped = summary.json().path("partitions_skipped").asLong();
    if (skipped > 0) {
      console.say("--where skipped %s.".formatted(count(skipped, "partition")));
    }
  }

  private static String phrase(LeftOut reason, Summary summary) {
    return reason == LeftOut.NO_IP && CleaningRecord.hasKeys(summary.cleaning())
        ? "no key"
        : reason.phrase();
  }

  private static void printCuts(Summary summary, String ip, Console console) {
    if (summary.get(Count.VISITS_CUT) > 0) {
      console.say(
          "--frequent-ips %s cut %s of %s."
              .formatted(
                  summary.option("frequent-ips").orElseThrow(),
                  count(summary.get(Count.VISITS_CUT), "less used " + ip),
                  count(summary.get(Count.USERS_CUT), "user")));
    }
    if (summary.get(Count.CROWDED_IPS) > 0) {
      console.say(
          "--max-ip-users %s dropped %s."
              .formatted(
                  summary.option("max-ip-users").orElseThrow(),
                  count(summary.get(Count.CROWDED_IPS), "crowded " + ip)));
    }
    if (summary.get(Count.RANKINGS_CUT) > 0) {
      console.say(
          "--top %s cut the matches of %s."
              .formatted(
                  summary.option("top").orElseThrow(),
                  count(summary.get(Count.RANKINGS_CUT), "user")));
    }
  }

  private static void printBusiest(BusyIp busiest, String ip, Summary summary, Console console) {
    long users = summary.get(Count.USERS);
    console.say(
        "The busiest %s is %s, with %s."
            .formatted(ip, busiest.ip(), count(busiest.users(), "user")));
    if (users >= FEWEST_USERS_FOR_A_PROXY && 2 * busiest.users() > users) {
      console.say(
          !CleaningRecord.hasKeys(summary.cleaning())
              ? "It holds most of the users, so it looks like a proxy. If it is one, give --exclude %s."
                  .formatted(busiest.ip())
              : "It holds most of the users, so it looks like a placeholder. If it is one, leave it out with --where.");
    }
  }

  private static String some(List<String> ids) {
    return String.join(", ", ids.subList(0, Math.min(ids.size(), LISTED)))
        + (ids.size() > LISTED ? ", …" : "");
  }
}
