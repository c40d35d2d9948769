package dev.kindred.io.log;

import dev.kindred.block.Facts;
import dev.kindred.block.Facts.Topic;
import dev.kindred.model.Count;
import dev.kindred.model.KindredException;
import dev.kindred.model.LeftOut;
import java.util.List;

/** The faults of an input that show only when all tasks' counts are added up. */
final class ReadingChecks {
  private ReadingChecks() {}

  static void check(Facts facts, List<LogFile> logs, LogOptions options) {
    if (logs.isEmpty()) {
      return;
    }
    String input = logs.get(0).name() + (logs.size() > 1 ? " and the other files" : "");
    checkMalformed(facts, options);
    options.cleaning().where().forEach(where -> checkFiltered(where, facts, logs, input));
    if (options.format().pattern() != null
        && facts.get(Count.ROWS_READ) > 0
        && facts.get(Count.ROWS_READ) == facts.get(LeftOut.NOT_A_LOGIN)) {
      throw new KindredException(
          "No line of %s matches --pattern. Check it against one.".formatted(input));
    }
    checkAddresses(facts, input, options);
    if (options.cleaning().addresses().chainEnd().isEmpty()
        && 2 * facts.get(Count.LONG_CHAINS) > facts.get(Count.CHAINS)) {
      throw new KindredException(
          ("Most proxy chains in %s hold several public addresses, so the last is probably a CDN's and would link"
                  + " everybody. Leave the CDN out with --exclude, or choose with --forwarded-for first or last.")
              .formatted(input));
    }
  }

  private static void checkMalformed(Facts facts, LogOptions options) {
    if (facts.get(LeftOut.MALFORMED) > options.maxBadRows()) {
      throw new KindredException(
          "%,d rows are malformed, more than --max-bad-rows %d allows. One is at %s."
              .formatted(
                  facts.get(LeftOut.MALFORMED),
                  options.maxBadRows(),
                  facts.examples(LeftOut.MALFORMED).get(0)));
    }
  }

  /** A mistyped field would pass every row, or none. Only asking for it to be missing is safe. */
  private static void checkFiltered(Where where, Facts facts, List<LogFile> logs, String input) {
    var unknown = new ValueRule.Filter(List.of(where.column()), where, false);
    if (!where.value().isEmpty()
        && facts.get(Topic.FILTERED_VALUES, where.column()) == 0
        && logs.stream()
            .allMatch(
                file -> file.log() != null && file.log().columns().rules().contains(unknown))) {
      throw new KindredException(
          "No record of %s has a field '%s'. Check its spelling in --where, or drop the condition."
              .formatted(input, where.column()));
    }
  }

  private static void checkAddresses(Facts facts, String input, LogOptions options) {
    long with =
        facts.get(Count.ROWS_USED) + facts.get(LeftOut.IGNORED_RANGE) + facts.get(LeftOut.EXCLUDED);
    long without = facts.get(LeftOut.NO_IP) + facts.get(LeftOut.NOT_AN_ADDRESS);
    if (with > 0 || without == 0) {
      return;
    }
    if (options.cleaning().addresses().isOpaque()) {
      throw new KindredException(
          "The key column of %s is empty. Name another with --key-column.".formatted(input));
    }
    String example =
        facts.examples(LeftOut.NOT_AN_ADDRESS).stream()
            .findFirst()
            .map(", only values such as '%s'"::formatted)
            .orElse("");
    throw new KindredException(
        "The IP column of %s holds no address%s. Name another with --ip-column, or link by any value with --key-column."
            .formatted(input, example));
  }
}
