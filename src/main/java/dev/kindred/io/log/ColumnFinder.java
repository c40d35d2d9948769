package dev.kindred.io.log;

import dev.kindred.io.format.Formats;
import dev.kindred.io.format.Survey;
import dev.kindred.io.format.Survey.Naming;
import dev.kindred.io.log.Columns.UserKind;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.log.ValueRule.Outcome;
import dev.kindred.model.KindredException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses one file's columns: as the user says, or else as a vendor or the usual names do. */
final class ColumnFinder {
  private static final int LISTED_COLUMNS = 40;

  private final String file;
  private final Survey survey;
  private final ColumnNames names;
  private final ColumnNames partitions;
  private final LogOptions options;
  private final @Nullable Vendor vendor;

  ColumnFinder(String file, Survey survey, List<String> partitions, LogOptions options) {
    this.file = file;
    this.survey = survey;
    this.partitions = new ColumnNames(partitions);
    this.options = options;
    names = new ColumnNames(survey.columns());
    vendor = vendorOf(names).orElse(null);
  }

  /** Scores names for {@link Formats#survey}. */
  static int recognised(List<String> candidates, ColumnOptions given) {
    var names = new ColumnNames(candidates);
    boolean user = given.user() == null ? !usualUser(names).isEmpty() : isName(given.user(), names);
    boolean ip =
        given.ip() == null ? !names.usual(ColumnNames.IPS).isEmpty() : isName(given.ip(), names);
    if ((user && ip) || vendorOf(names).isPresent()) {
      return Formats.ALL_RECOGNISED;
    }
    if (user || ip) {
      return 1;
    }
    return isNumber(given.user()) || isNumber(given.ip()) ? -1 : 0;
  }

  Columns find() {
    ColumnOptions given = options.columns();
    var numbered = new NumberedColumns(survey, given.timeFormat());
    boolean unnamed = survey.naming() == Naming.NUMBERED;
    boolean opaque = options.cleaning().addresses().isOpaque();
    String ipOption = opaque ? "--key-column" : "--ip-column";

    List<String> ip = choose(given.ip(), ipOption, vendor == null ? List.of() : vendor.ip());
    if (ip.isEmpty()) {
      List<String> found = unnamed ? numbered.ips(given.user()) : names.usual(ColumnNames.IPS);
      ip = one(found, "IP", "--ip-column, or link by another value with --key-column");
    }
    List<String> user =
        choose(given.user(), "--user-column", vendor == null ? List.of() : vendor.user());
    UserKind kind = given.user() == null && !user.isEmpty() ? UserKind.NAME : UserKind.UNKNOWN;
    if (user.isEmpty()) {
      user = one(unnamed ? numbered.users(ip.get(0)) : usualUser(names), "user", "--user-column");
      kind = kindOf(user.get(0));
    }
    if (user.equals(ip)) {
      throw failure(
          "would give both the user and the IP from '%s'".formatted(ip.get(0)), "--user-column");
    }
    List<String> time = List.of();
    if (options.timeUse() != TimeUse.NONE) {
      time =
          time(unnamed ? numbered.times(user.get(0), ip.get(0)) : names.usual(ColumnNames.TIMES));
    }
    return new Columns(
        user,
        ip,
        time,
        rules(user, ip),
        vendor == null ? "" : vendor.name(),
        vendor == null ? "" : vendor.noUser(),
        kind,
        !opaque && ColumnNames.CHAINS.contains(ColumnNames.lastKey(ip.get(0))));
  }

  private List<String> time(List<String> usual) {
    List<String> time =
        choose(
            options.columns().time(), "--time-column", vendor == null ? List.of() : vendor.time());
    boolean canDoWithout = usual.isEmpty() && options.timeUse() == TimeUse.IF_PRESENT;
    return !time.isEmpty() || canDoWithout ? time : one(usual, "time", "--time-column");
  }

  private List<ValueRule> rules(List<String> user, List<String> ip) {
    List<ValueRule> rules = new ArrayList<>();
    for (Where where : options.cleaning().where()) {
      if (partitions.find(where.column()).isEmpty()) {
        String column = named(where.column(), "--where");
        rules.add(new ValueRule.Filter(List.of(column), where, names.all().contains(column)));
      }
    }
    if (vendor != null) {
      vendor.outcomes().forEach(outcome -> rules.add(outcome.on(present(outcome.columns()))));
    } else {
      for (Outcome usual : ColumnNames.OUTCOMES) {
        // In JSON, the first failure may be the first record to have such a field.
        Stream.concat(
                names.matching(Set.copyOf(usual.columns()), true).stream(),
                present(usual.columns()).stream())
            .distinct()
            .filter(column -> !user.contains(column) && !ip.contains(column))
            .forEach(column -> rules.add(usual.on(List.of(column))));
      }
    }
    rules.removeIf(rule -> rule.columns().isEmpty());
    return List.copyOf(rules);
  }

  /** Returns the column that the user names, or else the vendor's, or else none. */
  private List<String> choose(@Nullable String given, String option, List<String> vendors) {
    return given != null ? List.of(named(given, option)) : present(vendors);
  }

  /** Returns those of these columns that the file has, or may have further on. */
  private List<String> present(List<String> columns) {
    return columns.stream()
        .flatMap(column -> names.find(column).or(() -> unsampled(column)).stream())
        .toList();
  }

  private String named(String column, String option) {
    return partitions
        .find(column)
        .or(() -> names.find(column))
        .or(() -> numbered(column))
        .or(() -> option.equals("--where") ? unsampled(column) : Optional.empty())
        .orElseThrow(() -> failure("has no column '%s'".formatted(column), option));
  }

  private Optional<String> numbered(String column) {
    int number = isNumber(column) ? Integer.parseInt(column) : 0;
    return number >= 1 && number <= names.all().size()
        ? Optional.of(names.all().get(number - 1))
        : Optional.empty();
  }

  private Optional<String> unsampled(String column) {
    return survey.naming() == Naming.SAMPLED ? Optional.of(column) : Optional.empty();
  }

  private List<String> one(List<String> found, String role, String option) {
    if (found.isEmpty()) {
      throw failure("has no column that looks like the " + role, option);
    }
    if (found.size() > 1) {
      throw failure("could have the %s in %s".formatted(role, String.join(" or ", found)), option);
    }
    return found;
  }

  private KindredException failure(String problem, String option) {
    List<String> all = names.all();
    String listed =
        String.join(", ", all.subList(0, Math.min(all.size(), LISTED_COLUMNS)))
            + (all.size() > LISTED_COLUMNS ? ", …" : "");
    String whence = survey.naming() == Naming.NUMBERED ? "It has no header, so its" : "Its";
    String also =
        option.startsWith("--ip") && usualUser(names).isEmpty()
            ? " The user's is set with --user-column."
            : "";
    return new KindredException(
        "%s %s. %s columns are: %s. Name one with %s.%s"
            .formatted(file, problem, whence, listed, option, also));
  }

  private static List<String> usualUser(ColumnNames names) {
    return Stream.of(ColumnNames.USER_IDS, ColumnNames.USER_NAMES, ColumnNames.USERS)
        .map(names::usual)
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private static UserKind kindOf(String column) {
    var alone = new ColumnNames(List.of(column));
    if (!alone.usual(ColumnNames.USER_IDS).isEmpty()) {
      return UserKind.ID;
    }
    boolean name =
        !alone.usual(ColumnNames.USER_NAMES).isEmpty() || ColumnNames.key(column).contains("email");
    return name ? UserKind.NAME : UserKind.UNKNOWN;
  }

  private static Optional<Vendor> vendorOf(ColumnNames names) {
    return Vendor.ALL.stream()
        .filter(
            vendor ->
                vendor.signature().stream().allMatch(column -> names.find(column).isPresent()))
        .findFirst();
  }

  private static boolean isName(String column, ColumnNames names) {
    return !isNumber(column) && names.find(column).isPresent();
  }

  private static boolean isNumber(@Nullable String column) {
    return column != null && column.matches("\\d{1,4}");
  }
}
