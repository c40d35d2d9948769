package dev.kindred.io.log;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.kindred.io.clean.Columns;
import dev.kindred.io.clean.LogFile;
import dev.kindred.io.column.ColumnNames;
import dev.kindred.model.Count;
import dev.kindred.model.KindredException;
import dev.kindred.model.Kinds;
import dev.kindred.model.LeftOut;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Counters.Group;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** The faults of an input that show only when all tasks' counters are added up. */
final class ReadingChecks {
  private static final int LISTED_VALUES = 10;

  // A guest's id has at least this many keys, and this many times as many as other users have.
  private static final int FEWEST_KEYS_OF_A_GUEST = 5;
  private static final double LEAST_FACTOR_OF_A_GUEST = 4;
  private static final int KEYS_THAT_PROVE_A_GUEST = 1000;

  private final Counters counters;
  private final List<LogFile> logs;
  private final LogOptions options;
  private final String input;

  private ReadingChecks(Counters counters, List<LogFile> logs, LogOptions options) {
    this.counters = counters;
    this.logs = logs;
    this.options = options;
    input = logs.get(0).name() + (logs.size() > 1 ? " and the other files" : "");
  }

  /** Fails, and names the cause and the fix, if the counters show that the logs were misread. */
  static void check(Counters counters, List<LogFile> logs, LogOptions options) {
    if (logs.isEmpty()) {
      return;
    }
    var checks = new ReadingChecks(counters, logs, options);
    checks.checkMalformed();
    options.cleaning().where().forEach(checks::checkFilter);
    options.columns().keys().forEach(checks::checkKeyColumn);
    checks.checkPattern();
    checks.checkOutcomes();
    checks.checkKeys(logs.get(0).kinds());
    checks.checkHex();
    checks.checkChains();
    checks.checkGuests();
  }

  private void checkMalformed() {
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
  private void checkFilter(Where where) {
    var unseen = new Columns.Filter(where.column(), where.equal(), where.value(), false);
    if (!where.value().isEmpty()
        && counters.get(Group.FILLED_COLUMNS, where.column()) == 0
        && logs.stream()
            .allMatch(
                file -> Objects.requireNonNull(file.log()).columns().filters().contains(unseen))) {
      throw new KindredException(
          "No record of %s has a field '%s'. Check its spelling in --where, or drop the condition."
              .formatted(input, where.column()));
    }
  }

  /** JSON has no header, so only its end shows that no record has a field. */
  private void checkKeyColumn(String column) {
    Kinds kinds = logs.get(0).kinds();
    String kind = new ColumnNames(kinds.columns()).find(column).orElse(column);
    if (counters.get(Count.ROWS_USED) > 0
        && counters.get(Group.FILLED_COLUMNS, kind) == 0
        && logs.stream().allMatch(file -> Objects.requireNonNull(file.log()).columns().sampled())) {
      throw new KindredException(
          "No record of %s has a field '%s'. Check its spelling in --key-column."
              .formatted(input, column));
    }
  }

  private void checkPattern() {
    if (options.format().pattern() != null
        && counters.get(Count.ROWS_READ) > 0
        && counters.get(Count.ROWS_READ) == counters.get(LeftOut.NOT_A_LOGIN)) {
      throw new KindredException(
          "No line of %s matches --pattern. Check it against one.".formatted(input));
    }
  }

  private void checkOutcomes() {
    if (!counters.largest(Group.OUTCOMES_UNKNOWN).isEmpty()) {
      String kept = values(Group.OUTCOMES_KEPT);
      throw new KindredException(
          ("It is unclear whether these logins of %s succeeded: %s.%s Name all the values of a success with"
                  + " --success VALUE,..., or keep every row with --keep-failed.")
              .formatted(
                  input,
                  values(Group.OUTCOMES_UNKNOWN),
                  kept.isEmpty() ? "" : " These would be kept: %s.".formatted(kept)));
    }
    if (!options.cleaning().successes().isEmpty()
        && counters.get(Count.ROWS_USED) + counters.get(LeftOut.FAILED_LOGIN) > 0
        && counters.largest(Group.NAMED_SUCCESSES).isEmpty()) {
      String others = values(Group.OUTCOMES_LEFT_OUT);
      throw new KindredException(
          "No outcome of %s is a value of --success. %s"
              .formatted(
                  input,
                  others.isEmpty()
                      ? "It has no column such as status or result, so use --where COLUMN=VALUE."
                      : "Choose among these: %s.".formatted(others)));
    }
  }

  private String values(Group group) {
    List<Map.Entry<String, Long>> values = counters.largest(group);
    return values.stream()
        .limit(LISTED_VALUES)
        .map(value -> "%s (%,d)".formatted(value.getKey(), value.getValue()))
        .collect(joining(", ", "", values.size() > LISTED_VALUES ? ", …" : ""));
  }

  private void checkKeys(Kinds kinds) {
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
          "The key column of %s, %s, is empty or holds only placeholders. Name another with --key-column."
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

  /** In a column of hex, the few cells with no letter would pass for decimal addresses. */
  private void checkHex() {
    List<String> examples = counters.examples(LeftOut.NOT_AN_ADDRESS);
    if (10 * counters.get(LeftOut.NOT_AN_ADDRESS) >= counters.get(Count.ROWS_USED)
        && !examples.isEmpty()
        && examples.stream().allMatch(cell -> cell.matches("\\p{XDigit}{7,8}|\\p{XDigit}{32}"))) {
      throw new KindredException(
          ("The IP column of %s holds hex such as '%s', which could be an address or a hash. Write 0x"
                  + " before each address, or link by the text with --key-column.")
              .formatted(input, examples.get(0)));
    }
  }

  private void checkChains() {
    if (options.cleaning().addresses().chainEnd().isEmpty()
        && 2 * counters.get(Count.LONG_CHAINS) > counters.get(Count.CHAINS)) {
      throw new KindredException(
          ("Most proxy chains in %s hold several public addresses, so the last is probably a CDN's and would link"
                  + " everybody. Leave the CDN out with --exclude, or choose with --forwarded-for first or last.")
              .formatted(input));
    }
  }

  private void checkGuests() {
    Map<String, Long> keysById =
        counters.largest(Group.GUEST_KEYS).stream()
            .map(key -> key.getKey().substring(key.getKey().indexOf(' ') + 1))
            .collect(groupingBy(id -> id, TreeMap::new, counting()));
    keysById.forEach(
        (id, keys) -> {
          if (isGuest(keys)) {
            throw new KindredException(
                ("The user '%s' of %s logs in from so many places that it seems to stand for everybody who is not"
                        + " logged in. Put it in a file and give --exclude-users FILE, or give --keep-guests if it is real.")
                    .formatted(id, input));
          }
        });
  }

  /** The more users there are, the further the busiest real one is from their mean. */
  private boolean isGuest(long keys) {
    long others = counters.get(Count.USERS) - 1;
    if (keys < FEWEST_KEYS_OF_A_GUEST || others == 0) {
      return false;
    }
    if (others < 0) { // Users are not counted yet, as in the library's own check.
      return keys >= KEYS_THAT_PROVE_A_GUEST;
    }
    double mean = (double) (counters.get(Count.VISITS) - keys) / others;
    double factor = Math.max(LEAST_FACTOR_OF_A_GUEST, Math.sqrt((double) others));
    return keys >= Math.min(mean * factor, KEYS_THAT_PROVE_A_GUEST);
  }
}
