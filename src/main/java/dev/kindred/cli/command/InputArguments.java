package dev.kindred.cli.command;

import dev.kindred.address.AddressRules;
import dev.kindred.address.AddressRules.ChainEnd;
import dev.kindred.cli.session.OptionFiles;
import dev.kindred.cli.session.OutputGuard;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.Streams;
import dev.kindred.cli.session.UsageException;
import dev.kindred.io.clean.CleaningRecord;
import dev.kindred.io.fs.Place;
import dev.kindred.io.log.Cleaning;
import dev.kindred.io.log.ColumnOptions;
import dev.kindred.io.log.LogOptions;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.log.Logs;
import dev.kindred.io.log.UserList;
import dev.kindred.io.log.Where;
import dev.kindred.io.time.Times;
import dev.kindred.model.IdText;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that say what to read, and how. */
final class InputArguments {
  @Parameters(
      paramLabel = "INPUT",
      arity = "1..*",
      description =
          "Files, folders, globs, Hadoop URIs or visits tables, or - for standard input. CSV, TSV, Hive text, JSON,"
              + " Avro, Parquet and ORC, compressed or not, are told by their content.")
  List<String> inputs;

  @Option(
      names = "--user-column",
      paramLabel = "C",
      description = "The user's column, by name or number. Default: found by its name.")
  @Nullable String userColumn;

  @Option(
      names = "--ip-column",
      paramLabel = "C",
      description = "A column of IPs or IP lists. Repeats. Default: found by its name.")
  List<String> ipColumns = new ArrayList<>();

  @Option(
      names = "--key-column",
      paramLabel = "C",
      description =
          "Link by this column, such as a device or a card. Repeats. IPs then count only with --ip-column.")
  List<String> keyColumns = new ArrayList<>();

  @Option(
      names = "--all-keys",
      description =
          "Link by every column of the user's IPs, devices, cookies, cards and phones, as leads does.")
  boolean allKeys;

  @Option(
      names = "--time-column",
      paramLabel = "C",
      description = "The time's column. Default: found by its name.")
  @Nullable String timeColumn;

  @Option(
      names = "--time-format",
      paramLabel = "PATTERN",
      description =
          "How times are written, such as 'dd/MM/yyyy HH:mm'. Default: ISO 8601, SQL or epoch.")
  @Nullable String timeFormat;

  @Mixin FormatArguments format;

  @Option(
      names = "--max-bad-rows",
      paramLabel = "N",
      description = "Leave out up to N malformed rows. Default: 0.")
  long maxBadRows;

  @Option(
      names = "--where",
      paramLabel = "C=VALUE",
      description = "Keep only rows where C=VALUE, or C!=VALUE. Repeats.")
  List<String> where = new ArrayList<>();

  @Option(
      names = "--since",
      paramLabel = "TIME",
      description =
          "Keep only logins at or after this time, such as 2026-01-31, or 90d for 90 days ago.")
  @Nullable String since;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description = "Keep only logins before this time.")
  @Nullable String until;

  @Option(
      names = "--keep-failed",
      description = "Keep failed logins, although one attacker's IP then links all of its victims.")
  boolean keepFailed;

  @Option(
      names = "--success",
      paramLabel = "VALUE",
      split = ",",
      description =
          "Keep only logins with one of these outcomes. Default: the usual words, such as ok.")
  List<String> successes = new ArrayList<>();

  @Option(
      names = "--keep-guests",
      description = "Take an id such as 0 or guest for a real user, however many IPs it has.")
  boolean keepGuests;

  @Option(names = "--fold-case", description = "Lower-case user ids.")
  boolean foldCase;

  @Option(
      names = "--exclude",
      paramLabel = "RANGE",
      description = "Leave out an address, a CIDR range, 'private', or those in @FILE. Repeats.")
  List<String> exclude = new ArrayList<>();

  @Option(
      names = "--exclude-users",
      paramLabel = "FILE",
      description = "Leave out these users: one id a line, or a table with a user column.")
  @Nullable String excludeUsers;

  @Option(
      names = "--ipv4-prefix",
      paramLabel = "BITS",
      description = "Treat IPv4 addresses in one network of this size as one IP. Default: 32.")
  @Nullable Integer ipv4Prefix;

  @Option(
      names = "--ipv6-prefix",
      paramLabel = "BITS",
      description = "The same for IPv6. Default: 64.")
  @Nullable Integer ipv6Prefix;

  @Option(
      names = "--forwarded-for",
      paramLabel = "END",
      description = "Read lists as proxy chains, and take the first or last public address.")
  @Nullable ChainEnd forwardedFor;

  private final Map<String, List<Place>> listFiles = new HashMap<>();
  private @Nullable String userColumnOfLogs;

  /** Makes every usual key column count, unless the user names some. */
  void preferAllKeys() {
    allKeys = true;
  }

  /** Lists the inputs and finds out their formats. */
  Logs open(Session session, TimeUse times) throws IOException {
    AddressRules rules = addressRules(session);
    Set<String> excluded = excludedUsers(session);
    LogOptions options = UsageException.check("", () -> options(rules, excluded, times));
    Streams streams = Streams.saveFrom(inputs, session);
    Logs logs = Logs.open(streams.inputs(), streams.names(), options, session.conf());
    userColumnOfLogs = logs.userColumn();
    Set<String> byThatColumn = excludedUsers(session);
    if (!byThatColumn.equals(excluded)) { // The list has both ids and names.
      options = options(rules, byThatColumn, times);
      logs = Logs.open(streams.inputs(), streams.names(), options, session.conf());
    }
    logs.requireAsRecorded(ipv4Prefix, ipv6Prefix);
    return logs;
  }

  /** Like the other {@code open}, for a command that is to write {@code target}. */
  Logs open(Session session, TimeUse times, Place target, OutputGuard guard) throws IOException {
    if (target.exists() && Streams.areAmong(inputs, session)) {
      guard.checkReplaceable(target); // Before a stream is used up.
    }
    Logs logs = open(session, times);
    OutputGuard.spareInputs(target, logs.places());
    return logs;
  }

  /** Returns the name of the charset of text files. */
  String charset() {
    return format.charset();
  }

  /** Returns the ids in a list of users, cleaned as the logs' are, without the excluded ones. */
  Set<String> users(String option, String path, Map<String, String> cleaning, Session session)
      throws IOException {
    Set<String> users = list(option, path, cleaning, session).users();
    users.removeAll(excludedUsers(cleaning, session));
    return users;
  }

  /** Like {@link #users}, with the earliest time that the list has for each. */
  public Map<String, Optional<Instant>> bans(
      String option, String path, Map<String, String> cleaning, Session session)
      throws IOException {
    Map<String, Optional<Instant>> bans = list(option, path, cleaning, session).usersWithTimes();
    bans.keySet().removeAll(excludedUsers(cleaning, session));
    return bans;
  }

  /** Returns the pairs in a table with user_id and other_id, cleaned as the logs' ids are. */
  public List<Map.Entry<String, String>> pairs(
      String option, String path, Map<String, String> cleaning, Session session)
      throws IOException {
    return list(option, path, cleaning, session).pairs();
  }

  /** Returns the ids of --exclude-users, cleaned as the logs' are. */
  Set<String> excludedUsers(Map<String, String> cleaning, Session session) throws IOException {
    boolean folds = CleaningRecord.foldsCase(cleaning);
    return excludedUsers(session).stream()
        .map(id -> IdText.clean(id, folds))
        .collect(Collectors.toSet());
  }

  private Set<String> excludedUsers(Session session) throws IOException {
    return excludeUsers == null
        ? Set.of()
        : list("--exclude-users", excludeUsers, Map.of(), session).users();
  }

  private UserList list(String option, String path, Map<String, String> cleaning, Session session)
      throws IOException {
    if (!listFiles.containsKey(option + path)) { // A pipe can be read only once.
      listFiles.put(option + path, OptionFiles.files(option, path, session));
    }
    String column = userColumn == null ? userColumnOfLogs : userColumn;
    return new UserList(
        path,
        Objects.requireNonNull(listFiles.get(option + path)),
        new UserList.Options(charset(), column, timeFormat, CleaningRecord.foldsCase(cleaning)));
  }

  private LogOptions options(AddressRules rules, Set<String> excluded, TimeUse times) {
    List<Where> conditions =
        UsageException.check("--where", () -> where.stream().map(Where::parse).toList());
    return new LogOptions(
        format.options(),
        new ColumnOptions(userColumn, ipColumns, keyColumns, allKeys, timeColumn, timeFormat),
        new Cleaning(
            rules,
            foldCase,
            keepFailed,
            successes,
            keepGuests,
            excluded,
            conditions,
            time("--since", since),
            time("--until", until)),
        times,
        maxBadRows);
  }

  private AddressRules addressRules(Session session) throws IOException {
    boolean anyRule =
        !exclude.isEmpty() || ipv4Prefix != null || ipv6Prefix != null || forwardedFor != null;
    if (anyRule && ipColumns.isEmpty() && !keyColumns.isEmpty()) {
      throw new UsageException(
          "--key-column has no address rules, so --exclude, --forwarded-for and the prefixes need an --ip-column too."
              + " To leave a key out, use --where C!=VALUE.");
    }
    List<String> ranges = new ArrayList<>();
    for (String given : exclude) {
      List<String> lines =
          given.startsWith("@")
              ? OptionFiles.lines("--exclude", given.substring(1), charset(), session)
              : List.of(given);
      lines.forEach(
          line -> ranges.addAll(List.of(line.replaceFirst("#.*", "").split("[\\s,]+", -1))));
    }
    ranges.removeIf(String::isEmpty);
    AddressRules excluding =
        UsageException.check("--exclude", () -> AddressRules.create().withExcluded(ranges));
    int bits4 = ipv4Prefix == null ? excluding.ipv4Prefix() : ipv4Prefix;
    int bits6 = ipv6Prefix == null ? excluding.ipv6Prefix() : ipv6Prefix;
    AddressRules with4 =
        UsageException.check("--ipv4-prefix", () -> excluding.withIpv4Prefix(bits4));
    AddressRules with6 = UsageException.check("--ipv6-prefix", () -> with4.withIpv6Prefix(bits6));
    return forwardedFor == null ? with6 : with6.withChainEnd(forwardedFor);
  }

  public static @Nullable Instant time(String option, @Nullable String text) {
    return text == null ? null : UsageException.check(option, () -> Times.parseOption(text));
  }
}
