package dev.kindred.cli.text;

import static dev.kindred.cli.text.Wording.count;
import static dev.kindred.cli.text.Wording.number;

import dev.kindred.address.AddressRange;
import dev.kindred.cli.session.Console;
import dev.kindred.io.table.Summary;
import dev.kindred.io.table.Summary.BusyIp;
import dev.kindred.model.Count;
import dev.kindred.model.Kinds;
import dev.kindred.model.LeftOut;
import dev.kindred.model.MatchOptions;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The few lines of a summary that are printed after every run. */
public final class SummaryText {
  private static final int FEWEST_USERS_FOR_A_PROXY = 100;
  private static final int FEWEST_USERS_OF_A_BALANCER = 10;
  private static final int FEWEST_MASKED_IPS = 3;

  /** Examples are shown if more than one row in this many has no address in its IP cell. */
  private static final int ROWS_PER_ODD_CELL = 100;

  private static final int LISTED = 5;

  private final Summary summary;
  private final Console console;
  private final Kinds kinds;

  /** What the keys are called. */
  private final String key;

  private SummaryText(Summary summary, Console console) {
    this.summary = summary;
    this.console = console;
    kinds = summary.kinds();
    key = kinds.equals(Kinds.IPS) ? "IP" : "key";
  }

  public static void print(Summary summary, Console console) {
    new SummaryText(summary, console).print();
  }

  private void print() {
    warning(summary).ifPresent(console::say);
    printRead();
    printLeftOut();
    printOutcomes();
    if (summary.kind() == Summary.Kind.VISITS) {
      if (summary.get(Count.VISITS_EXPIRED) > 0) {
        say("--expire dropped %s.", count(summary.get(Count.VISITS_EXPIRED), "visit"));
      }
      say(
          "Found %s by %s.",
          count(summary.get(Count.VISITS), "visit"), count(summary.get(Count.USERS), "user"));
      return;
    }
    say(
        "Found %s on %s, and %s for %s of them.",
        count(summary.get(Count.USERS), "user"),
        count(summary.get(Count.IPS), key),
        count(summary.get(Count.MATCHES), "match"),
        number(summary.get(Count.RANKINGS)));
    printCuts();
    summary.busiestIps().stream().findFirst().ifPresent(this::printBusiest);
    List<String> missing = summary.missingUsers();
    if (!missing.isEmpty()) {
      say("The input lacks %,d of the listed users: %s.", missing.size(), some(missing));
    }
  }

  /** Returns a sentence if the busiest IPs show that the log has none of the users' own. */
  public static Optional<String> warning(Summary summary) {
    List<BusyIp> ips =
        summary.busiestIps().stream().filter(key -> isAddress(key, summary)).toList();
    List<String> ipv4 = ips.stream().map(BusyIp::ip).filter(ip -> ip.contains(".")).toList();
    if (ipv4.size() >= FEWEST_MASKED_IPS && ipv4.stream().allMatch(ip -> ip.endsWith(".0"))) {
      return Optional.of(
          "These IPs cannot identify anybody: they end in .0, so they were masked, and a whole network shares each."
              + " Use the unmasked addresses, or another key with --key-column.");
    }
    long users = ips.stream().mapToLong(BusyIp::users).sum();
    if (!ips.isEmpty()
        && users >= (long) FEWEST_USERS_OF_A_BALANCER * ips.size()
        && 10 * users >= 9 * summary.get(Count.USERS)
        && ips.stream().allMatch(ip -> AddressRange.parse(ip.ip()).isPrivate())) {
      return Optional.of(
          ("These IPs cannot identify anybody: nearly all users are on %s, such as %s, which looks like a load balancer."
                  + " Use the clients' addresses, such as X-Forwarded-For, or another key with --key-column.")
              .formatted(count(ips.size(), "private IP"), ips.get(0).ip()));
    }
    return Optional.empty();
  }

  private void printRead() {
    String rows = count(summary.get(Count.ROWS_READ), "row") + columns();
    if (kinds.areSeveral()) {
      say("Read %s, and used %s of them.", rows, number(summary.get(Count.ROWS_USED)));
      say("Linked users by %s.", keyColumns());
    } else {
      say("Read %s, and used %s.", rows, count(summary.get(Count.LOGINS_USED), "login"));
    }
  }

  /** Returns the vendor and the columns in brackets, if all the files have the same. */
  private String columns() {
    List<String> alike =
        summary.inputs().stream()
            .filter(input -> input.containsKey("user_column"))
            .map(
                input ->
                    (input.containsKey("vendor") ? input.get("vendor") + "; " : "")
                        + (kinds.areSeveral() ? "users in " : "columns ")
                        + input.get("user_column"))
            .distinct()
            .toList();
    if (alike.size() != 1) {
      return "";
    }
    return " (%s%s)".formatted(alike.get(0), kinds.areSeveral() ? "" : " and " + keyColumns());
  }

  /** Lists the IP columns of all the files, and then the other kinds. */
  private String keyColumns() {
    Set<String> columns = new LinkedHashSet<>();
    for (Map<String, String> input : summary.inputs()) {
      columns.addAll(List.of(input.getOrDefault("ip_column", "").split(", ", -1)));
    }
    columns.remove("");
    columns.addAll(columns.isEmpty() ? kinds.names() : kinds.columns());
    return String.join(", ", columns);
  }

  private void printLeftOut() {
    long rows = summary.get(Count.ROWS_READ) - summary.get(Count.ROWS_USED);
    if (rows > 0) {
      String reasons =
          Stream.of(LeftOut.values())
              .filter(reason -> summary.get(reason) > 0)
              .map(reason -> "%s (%s)".formatted(phrase(reason), number(summary.get(reason))))
              .collect(Collectors.joining(", "));
      say("Left out %s: %s.", count(rows, "row"), reasons);
    }
    if (ROWS_PER_ODD_CELL * summary.get(LeftOut.NOT_AN_ADDRESS) > summary.get(Count.ROWS_READ)) {
      say("These are not addresses: %s.", some(summary.examples(LeftOut.NOT_AN_ADDRESS)));
    }
    if (summary.get(Count.IDS_TO_EXCLUDE) > 0 && summary.get(LeftOut.EXCLUDED_USER) == 0) {
      say("No id of --exclude-users is in the input, so it left nothing out.");
    }
    if (summary.skippedPartitions() > 0) {
      say("--where skipped %s.", count(summary.skippedPartitions(), "partition"));
    }
    if (summary.get(Count.TIMES_UNREAD) > 0) {
      say(
          "Could not read %s, so those logins have none. Say how times are written with --time-format.",
          count(summary.get(Count.TIMES_UNREAD), "time"));
    }
  }

  private String phrase(LeftOut reason) {
    return reason == LeftOut.NO_IP && !kinds.equals(Kinds.IPS) ? "no key" : reason.phrase();
  }

  private void printOutcomes() {
    List<String> kept =
        summary.outcomes().stream()
            .filter(Summary.Outcome::kept)
            .map(Summary.Outcome::value)
            .toList();
    if (!kept.isEmpty()) {
      say("Counted as logins: %s.", some(kept));
    }
  }

  private void printCuts() {
    MatchOptions options = summary.options();
    if (summary.get(Count.VISITS_CUT) > 0) {
      say(
          "--frequent-ips %d cut %s of %s.",
          options.frequentIps(),
          count(summary.get(Count.VISITS_CUT), "less used " + key),
          count(summary.get(Count.USERS_CUT), "user"));
    }
    if (summary.get(Count.CROWDED_IPS) > 0) {
      say(
          "--max-ip-users %d dropped %s.",
          options.maxIpUsers(), count(summary.get(Count.CROWDED_IPS), "crowded " + key));
    }
    if (summary.get(Count.RANKINGS_CUT) > 0) {
      say(
          "--top %d cut the matches of %s.",
          options.top(), count(summary.get(Count.RANKINGS_CUT), "user"));
    }
  }

  private void printBusiest(BusyIp busiest) {
    long users = summary.get(Count.USERS);
    String kind = isAddress(busiest, summary) ? "IP" : busiest.kind();
    say("The busiest %s is %s, with %s.", kind, busiest.ip(), count(busiest.users(), "user"));
    if (users < FEWEST_USERS_FOR_A_PROXY || 2 * busiest.users() <= users) {
      return;
    }
    if (isAddress(busiest, summary)) {
      say(
          "It holds most of the users, so it looks like a proxy. If it is one, give --exclude %s.",
          busiest.ip());
    } else {
      say(
          "It holds most of the users, so it looks like a placeholder. If it is one, leave it out with --where.");
    }
  }

  private static boolean isAddress(BusyIp key, Summary summary) {
    return summary.kinds().ips() && key.kind().equals(Kinds.IP);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void say(String format, Object... values) {
    console.say(format.formatted(values));
  }

  private static String some(List<String> ids) {
    return String.join(", ", ids.subList(0, Math.min(ids.size(), LISTED)))
        + (ids.size() > LISTED ? ", …" : "");
  }
}
