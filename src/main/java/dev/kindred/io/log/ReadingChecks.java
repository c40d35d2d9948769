package dev.kindred.io.log;

import dev.kindred.model.Count;
import dev.kindred.model.KindredException;
import dev.kindred.model.Kinds;
import dev.kindred.model.LeftOut;
import dev.kindred.shuffle.Counters;
import dev.kindred.shuffle.Counters.Group;
import java.util.List;

/** The faults of an input that show only when all tasks' counts are added up. */
final class ReadingChecks {
  private ReadingChecks() {}

  static void check(Counters counters, List<LogFile> logs, LogOptions options) {
    if (logs.isEmpty()) {
      return;
    }
    String input = logs.get(0).name() + (logs.size() > 1 ? " and the other files" : "");
    checkMalformed(counters, options);
    options.cleaning().where().forEach(where -> checkFiltered(where, counters, logs, input));
    if (options.format().pattern() != null
        && counters.get(Count.ROWS_READ) > 0
        && counters.get(Count.ROWS_READ) == counters.get(LeftOut.NOT_A_LOGIN)) {
      throw new KindredException(
          "No line of %s matches --pattern. Check it against one.".formatted(input));
    }
    checkAddresses(counters, input, logs.get(0).kinds());
    if (options.cleaning().addresses().chainEnd().isEmpty()
        && 2 * counters.get(Count.LONG_CHAINS) > counters.get(Count.CHAINS)) {
      throw new KindredException(
          ("Most proxy chains in %s hold several public addresses, so the last is probably a CDN's and would link"
                  + " everybody. Leave the CDN out with --exclude, or choose with --forwarded-for first or last.")
              .formatted(input));
    }
  }

  private static void checkMalformed(Counters counters, LogOptions options) {
    if (counters.get(LeftOut.MALFORMED) > options.maxBadRows()) {
      throw new KindredException(
          "%,d rows are malformed, more than --max-bad-rows %d allows. One is at %s."
              .formatted(
                  counters.get(LeftOut.MALFORMED),
                  options.maxBadRows(),
                  counters.examples(LeftOut.MALFORMED).get(0)));
    }
  }

  /** A mistyped field would pass every row, or none. Only asking for it to be missing is safe. */
  private static void checkFiltered(
      Where where, Counters counters, List<LogFile> logs, String input) {
    var unknown = new ValueRule.Filter(List.of(where.column()), where, false);
    if (!where.value().isEmpty()
        && counters.get(Group.FILTERED_VALUES, where.column()) == 0
        && logs.stream()
            .allMatch(
                file -> file.log() != null && file.log().columns().rules().contains(unknown))) {
      throw new KindredException(
          "No record of %s has a field '%s'. Check its spelling in --where, or drop the condition."
              .formatted(input, where.column()));
    }
  }

  private static void checkAddresses(Counters counters, String input, Kinds kinds) {
    long with =
        counters.get(Count.ROWS_USED)
            + counters.get(LeftOut.IGNORED_RANGE)
            + counters.get(LeftOut.EXCLUDED);
    long without = counters.get(LeftOut.NO_IP) + counters.get(LeftOut.NOT_AN_ADDRESS);
    if (with > 0 || without == 0) {
      return;
    }
    if (!kinds.columns().isEmpty()) {
      throw new KindredException(
          "%s has no key in %s: the cells are empty or hold placeholders. Name another column with --key-column."
              .formatted(input, String.join(" or ", kinds.names())));
    }
    String example =
        counters.examples(LeftOut.NOT_AN_ADDRESS).stream()
            .findFirst()
            .map(", only values such as '%s'"::formatted)
            .orElse("");
    throw new KindredException(
        "The IP column of %s holds no address%s. Name another with --ip-column, or link by any value with --key-column."
            .formatted(input, example));
  }
}
