package dev.kindred.io.log;

import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.log.ValueRule.Outcome;
import dev.kindred.io.row.Survey;
import dev.kindred.io.row.Survey.Naming;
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
    vendor = Vendor.of(names).orElse(null);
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
      user =
          one(
              unnamed ? numbered.users(ip.get(0)) : names.usual(ColumnNames.ANY_USER),
              "user",
              "--user-column");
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
        partitions.all().stream().filter(name -> !names.all().contains(name)).toList(),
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
                usual.columns().stream()
                    .flatMap(name -> names.usual(List.of(Set.of(name))).stream()),
                present(usual.columns()).stream())
            .distinct()
            .filter(column -> !user.contains(column) && !ip.contains(column))
            .forEach(column -> rules.add(usual.on(List.of(column))));
      }
      for (Outcome alike : Vendor.resembledBy(names).map(Vendor::outcomes).orElse(List.of())) {
        rules.add(alike.on(present(alike.columns())).failuresOnly());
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
    return names
        .find(column)
        .or(() -> partitions.find(column))
        .or(() -> names.numbered(column))
        .or(() -> option.equals("--where") ? unsampled(column) : Optional.empty())
        .orElseThrow(() -> failure("has no column '%s'".formatted(column), option));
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
        option.startsWith("--ip") && names.usual(ColumnNames.ANY_USER).isEmpty()
            ? " The user's is set with --user-column."
            : "";
    return new KindredException(
        "%s %s. %s columns are: %s. Name one with %s.%s"
            .formatted(file, problem, whence, listed, option, also));
  }

  private static UserKind kindOf(String column) {
    if (ColumnNames.isAmong(ColumnNames.USER_IDS, column)) {
      return UserKind.ID;
    }
    boolean name =
        ColumnNames.isAmong(ColumnNames.USER_NAMES, column)
            || ColumnNames.key(column).contains("email");
    return name ? UserKind.NAME : UserKind.UNKNOWN;
  }
}
