package dev.kindred.io.visits;

import dev.kindred.address.AddressRange;
import dev.kindred.io.clean.CleaningRecord;
import dev.kindred.io.clean.LogFile;
import dev.kindred.io.column.ColumnNames;
import dev.kindred.io.fs.Place;
import dev.kindred.io.row.Compression;
import dev.kindred.io.row.Extent;
import dev.kindred.io.table.Summary;
import dev.kindred.model.KindredException;
import dev.kindred.model.Kinds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** The visits tables among the inputs, and the check that all input is cleaned alike. */
public final class VisitsTables {
  private static final int LONGEST_QUOTED_VALUE = 80;

  private final Map<Place, Summary> summaries = new LinkedHashMap<>();

  public VisitsTables(List<Place> places) throws IOException {
    for (Place place : places) {
      Summary summary = Summary.read(place);
      if (summary.kind() != Summary.Kind.VISITS) {
        throw new KindredException(
            "%s is a result of Kindred, and not a log. Name the logs alone, or look into it with 'kindred cat'."
                .formatted(place));
      }
      summaries.put(place, summary);
    }
  }

  public Map<Place, Summary> summaries() {
    return summaries;
  }

  /** Returns the first table's summary. There must be one. */
  public Summary first() {
    return summaries.values().iterator().next();
  }

  /** Returns the first table's kinds of key, or null if there is no table. */
  public @Nullable Kinds kinds() {
    return summaries.isEmpty() ? null : first().kinds();
  }

  /**
   * Returns the kinds under the names and numbers that the tables give them. It fails if a table
   * has other kinds.
   */
  public Kinds agreedKinds(Kinds wanted) {
    summaries.forEach(
        (table, summary) -> {
          Kinds recorded = summary.kinds();
          if (recorded.ips() != wanted.ips() || !keysOf(recorded).equals(keysOf(wanted))) {
            throw mismatch(table, describe(recorded), describe(wanted));
          }
        });
    return Objects.requireNonNullElse(kinds(), wanted);
  }

  public List<LogFile> buckets(Kinds kinds) throws IOException {
    List<LogFile> buckets = new ArrayList<>();
    for (Map.Entry<Place, Summary> table : summaries.entrySet()) {
      for (String name : table.getValue().checkedFiles(table.getKey())) {
        Place bucket = table.getKey().child(name);
        FileStatus status = bucket.status();
        buckets.add(
            new LogFile(
                bucket.toString(),
                bucket.path(),
                status.getLen(),
                Extent.whole(bucket, status.getLen()).fingerprint(),
                status.getModificationTime(),
                Compression.NONE,
                Map.of(),
                kinds,
                null));
      }
    }
    return buckets;
  }

  /**
   * Returns the cleaning that holds for the whole input. Tables alone need none repeated. With new
   * logs, a filter that was left out could be meant or forgotten, so it must be the same. Only
   * excluded ranges add up: what one table has forgotten must not come back.
   */
  public Map<String, String> cleaning(Map<String, String> given, boolean withLogs) {
    if (summaries.isEmpty()) {
      return given;
    }
    Map<String, String> agreed = new LinkedHashMap<>(withLogs ? given : first().cleaning());
    agreed.putAll(given);
    Set<String> excluded = new TreeSet<>(CleaningRecord.excluded(given));
    summaries.values().forEach(table -> excluded.addAll(CleaningRecord.excluded(table.cleaning())));
    summaries.forEach(
        (table, summary) -> {
          checkOptions(table, summary.cleaning(), agreed);
          checkExclusions(table, summary.cleaning(), excluded);
        });
    if (!excluded.isEmpty()) {
      agreed.put(CleaningRecord.EXCLUDE, String.join(" ", excluded));
    }
    return agreed;
  }

  /** Fails if an option was given, and is not what holds for the tables. */
  public void require(String option, @Nullable Integer given, int holding) {
    if (given != null && given != holding) {
      throw mismatch(
          summaries.keySet().iterator().next(),
          describe(option, first().cleaning()),
          describe(option, Map.of(option, given.toString())));
    }
  }

  private static void checkOptions(
      Place table, Map<String, String> recorded, Map<String, String> wanted) {
    Set<String> options = new TreeSet<>(recorded.keySet());
    options.addAll(wanted.keySet());
    options.removeAll(
        Set.of(CleaningRecord.KINDS, CleaningRecord.KEY_COLUMN, CleaningRecord.EXCLUDE));
    for (String option : options) {
      if (!Objects.equals(recorded.get(option), wanted.get(option))) {
        throw mismatch(table, describe(option, recorded), describe(option, wanted));
      }
    }
  }

  private static void checkExclusions(
      Place table, Map<String, String> recorded, Set<String> wanted) {
    Set<String> further = new TreeSet<>(wanted);
    CleaningRecord.excluded(recorded).forEach(further::remove);
    for (String range : further) {
      if (!AddressRange.parse(range).holdsWholeIps(CleaningRecord.addressRules(recorded))) {
        throw new KindredException(
            "--exclude %s is narrower than the prefix of the IPs in %s. Exclude the whole network, or make the table again from the logs."
                .formatted(range, table));
      }
    }
  }

  private static KindredException mismatch(Place table, String made, String wanted) {
    return new KindredException(
        "%s was made %s, and cannot be used %s. Give the options that it was made with, or make it again from the logs.%s"
            .formatted(
                table,
                made,
                wanted,
                wanted.startsWith("with --since")
                    ? " To drop old visits, use 'kindred visits --expire'."
                    : ""));
  }

  private static Set<String> keysOf(Kinds kinds) {
    return kinds.columns().stream().map(ColumnNames::key).collect(Collectors.toSet());
  }

  private static String describe(Kinds kinds) {
    return kinds.columns().isEmpty()
        ? "without --key-column"
        : "with %s--key-column %s"
            .formatted(
                kinds.ips() ? "IPs and " : "", String.join(" --key-column ", kinds.columns()));
  }

  private static String describe(String option, Map<String, String> cleaning) {
    String value = cleaning.get(option);
    if (value == null) {
      return "without --" + option;
    }
    String shown =
        value.length() > LONGEST_QUOTED_VALUE
            ? value.substring(0, LONGEST_QUOTED_VALUE) + "…"
            : value;
    return "with --" + option + (value.equals("true") ? "" : " " + shown);
  }
}
