package dev.kindred.io.log;

import static java.util.stream.Collectors.joining;

import dev.kindred.io.clean.Columns;
import dev.kindred.io.column.ColumnNames;
import dev.kindred.io.column.KeyColumns;
import dev.kindred.io.column.NumberedColumns;
import dev.kindred.io.column.UserKind;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.outcome.OutcomeColumn;
import dev.kindred.io.outcome.OutcomeColumns;
import dev.kindred.io.outcome.Vendor;
import dev.kindred.io.row.Survey;
import dev.kindred.io.row.Survey.Naming;
import dev.kindred.model.KindredException;
import dev.kindred.model.Kinds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses one file's columns: as the user says, or else as a vendor or the usual names do. */
final class ColumnFinder {
  private static final int LISTED_COLUMNS = 40;
  private static final String IP_OPTIONS =
      "--ip-column, or link by another value with --key-column";

  private final String file;
  private final Survey survey;
  private final ColumnNames names;
  private final ColumnNames partitions;
  private final LogOptions options;
  private final ColumnOptions given;
  private final @Nullable Kinds tableKinds;
  private final Optional<Vendor> resembled;
  private final @Nullable Vendor vendor;
  private final KeyColumns keyColumns;
  private final KeyColumns.Sampler sampler;
  private final boolean sampled;
  private final @Nullable NumberedColumns numbered;

  /**
   * @param tableKinds the kinds of the visits tables that the file is read with, or null
   */
  ColumnFinder(
      String file,
      Survey survey,
      List<String> partitions,
      LogOptions options,
      @Nullable Kinds tableKinds,
      KeyColumns.Sampler sampler) {
    this.file = file;
    this.survey = survey;
    this.partitions = new ColumnNames(partitions);
    this.options = options;
    this.tableKinds = tableKinds;
    given = options.columns();
    names = new ColumnNames(survey.columns());
    this.sampler = sampler;
    sampled = survey.naming() == Naming.SAMPLED;
    resembled = Vendor.of(names).filter(found -> found.fitsValues(sampler));
    vendor = resembled.filter(Vendor::isProven).orElse(null);
    keyColumns = new KeyColumns(names, sampler);
    numbered =
        survey.naming() == Naming.NUMBERED ? new NumberedColumns(survey, given.timeFormat()) : null;
  }

  Columns find() {
    Map<String, String> keys = givenKeys();
    List<List<String>> ips = givenIps();
    List<String> taken = new ArrayList<>(keys.values());
    ips.forEach(taken::addAll);
    if (numbered != null && !given.namesKeys()) {
      taken.addAll(one(numbered.ips(given.user()), "IP", IP_OPTIONS));
      ips = List.of(List.copyOf(taken));
    }
    if (taken.isEmpty() && (given.namesKeys() || !hasUsualKeys())) {
      throw noKeys();
    }

    Columns.User users = user(taken);
    List<String> user = users.names();
    if (taken.contains(user.get(0))) {
      throw failure(
          "would give both the user and the key from '%s'".formatted(user.get(0)), "--user-column");
    }

    if (numbered == null && !given.namesKeys()) {
      ips = usualIps(user.get(0));
      keys = usualKeys(user.get(0));
      if (ips.isEmpty() && keys.isEmpty()) {
        throw noKeys();
      }
    }
    taken.addAll(user);
    List<String> time = List.of();
    if (options.timeUse() != TimeUse.NONE) {
      time = time(numbered != null ? numbered.times(taken) : names.usual(ColumnNames.TIMES));
    }
    return new Columns(
        users,
        ips,
        keys,
        time,
        filters(),
        outcomes(user.get(0), taken),
        ofFolders(),
        vendor == null ? "" : vendor.name(),
        sampled);
  }

  /** Returns the error for a column that the user names and this file lacks. */
  KindredException lacks(String column, String option) {
    return failure("has no column '%s'".formatted(column), option);
  }

  /** Says whether the file has a column that the user names, or may have it further on. */
  boolean mayHave(String column) {
    return lookUp(column).or(() -> unsampled(column)).isPresent();
  }

  /** A file may lack some of the named columns, as long as it has one of them. */
  private List<List<String>> givenIps() {
    return given.ips().stream()
        .flatMap(column -> givenKey(column).stream())
        .distinct()
        .map(List::of)
        .toList();
  }

  private Map<String, String> givenKeys() {
    Map<String, String> keys = new LinkedHashMap<>();
    given.keys().forEach(kind -> givenKey(kind).ifPresent(column -> keys.put(kind, column)));
    return keys;
  }

  private Optional<String> givenKey(String column) {
    boolean several = given.ips().size() + given.keys().size() > 1;
    return lookUp(column).or(() -> several ? unsampled(column) : Optional.empty());
  }

  private boolean usesAllKeys() {
    return given.allKeys() || (tableKinds != null && !tableKinds.equals(Kinds.IPS));
  }

  /** Says whether the names could be a log's, which a file with no such name is told first. */
  private boolean hasUsualKeys() {
    return vendor != null
        || usesAllKeys()
        || names.all().stream().anyMatch(KeyColumns::mayBeIp)
        || !KeyColumns.usualIps(names).isEmpty();
  }

  private List<List<String>> usualIps(String user) {
    if (!vendors("ip").isEmpty()) {
      return List.of(vendors("ip"));
    }
    List<String> found = keyColumns.ips(user).stream().filter(ip -> !ip.equals(user)).toList();
    if (found.size() > 1 && !usesAllKeys()) {
      throw new KindredException(
          "%s could have the IP in %s. Name one with --ip-column, or use them all with --ip-column %s."
              .formatted(
                  file,
                  String.join(" or ", found),
                  found.stream()
                      .map(ip -> ip.contains(" ") ? '"' + ip + '"' : ip)
                      .collect(joining(" --ip-column "))));
    }
    return found.stream().map(List::of).toList();
  }

  /** Beside a visits table the kinds are the table's, and otherwise all that have a usual name. */
  private Map<String, String> usualKeys(String user) {
    Map<String, String> keys = new LinkedHashMap<>();
    if (tableKinds != null) {
      tableKinds
          .columns()
          .forEach(kind -> lookUp(kind).ifPresent(column -> keys.put(kind, column)));
    } else if (given.allKeys()) {
      keyColumns.others(user).forEach(column -> keys.put(column, column));
    }
    return keys;
  }

  private KindredException noKeys() {
    if (!given.ips().isEmpty()) {
      return lacks(given.ips().get(0), "--ip-column");
    }
    return given.keys().isEmpty()
        ? failure("has no column that looks like the IP", IP_OPTIONS)
        : lacks(given.keys().get(0), "--key-column");
  }

  private Columns.User user(List<String> taken) {
    String nobody = vendor == null ? "" : vendor.nobody();
    if (given.user() != null) {
      List<String> column = List.of(named(given.user(), "--user-column"));
      return new Columns.User(column, UserKind.UNKNOWN, List.of(), nobody, false);
    }
    if (vendor != null && !vendors("user").isEmpty()) {
      return new Columns.User(
          vendors("user"), UserKind.NAME, vendors("scope"), nobody, vendor.ignoresCase());
    }
    List<String> found = vendors("id");
    if (found.isEmpty()) {
      found =
          numbered != null
              ? numbered.users(taken, column -> unnamedOutcome(column).isPresent())
              : names.usual(ColumnNames.ANY_USER);
    }
    return new Columns.User(
        one(found, "user", "--user-column"),
        UserKind.ofColumn(found.get(0)),
        List.of(),
        nobody,
        false);
  }

  private List<String> time(List<String> usual) {
    if (given.time() != null) {
      return List.of(named(given.time(), "--time-column"));
    }
    if (!vendors("time").isEmpty()) {
      return vendors("time");
    }
    boolean required = options.timeUse() == TimeUse.REQUIRED;
    return required ? one(usual, "time", "--time-column") : usual.stream().limit(1).toList();
  }

  private List<Columns.Filter> filters() {
    List<Columns.Filter> filters = new ArrayList<>();
    for (Where where : options.cleaning().where()) {
      if (partitions.find(where.column()).isEmpty()) {
        String column = named(where.column(), "--where");
        filters.add(
            new Columns.Filter(column, where.equal(), where.value(), names.all().contains(column)));
      }
    }
    return filters;
  }

  private List<OutcomeColumn> outcomes(String user, List<String> taken) {
    if ("access-log".equals(options.format().pattern())) {
      return List.of(OutcomeColumns.OF_ACCESS_LOG);
    }
    List<OutcomeColumn> found =
        new ArrayList<>(OutcomeColumns.ofVendor(resembled, sampled, sampler));
    boolean isVendors = !found.isEmpty();
    List<String> free = new ArrayList<>(isVendors ? List.of() : names.all());
    free.addAll(ofFolders());
    free.removeAll(taken);
    List<String> chosen =
        options.cleaning().where().stream().filter(Where::equal).map(Where::column).toList();
    found.addAll(OutcomeColumns.byName(free, user, new ColumnNames(chosen), sampled && !isVendors));
    free.forEach(column -> unnamedOutcome(column).ifPresent(found::add));
    return found;
  }

  private Optional<OutcomeColumn> unnamedOutcome(String column) {
    return numbered == null || !names.all().contains(column)
        ? Optional.empty()
        : OutcomeColumns.byValues(column, numbered.values(column));
  }

  private List<String> ofFolders() {
    return partitions.all().stream().filter(name -> !names.all().contains(name)).toList();
  }

  /** Returns the vendor's columns for a role, or none if the file is no vendor's. */
  private List<String> vendors(String role) {
    return vendor == null ? List.of() : vendor.columns(role, sampled);
  }

  private String named(String column, String option) {
    return lookUp(column)
        .or(() -> option.equals("--where") ? unsampled(column) : Optional.empty())
        .orElseThrow(() -> lacks(column, option));
  }

  private Optional<String> lookUp(String column) {
    return names.find(column).or(() -> partitions.find(column)).or(() -> names.numbered(column));
  }

  private Optional<String> unsampled(String column) {
    return sampled ? Optional.of(column) : Optional.empty();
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
}
