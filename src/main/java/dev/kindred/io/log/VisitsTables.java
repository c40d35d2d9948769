package dev.kindred.io.log;

import dev.kindred.io.fs.Place;
import dev.kindred.io.row.Compression;
import dev.kindred.io.table.Summary;
import dev.kindred.model.KindredException;
import dev.kindred.model.Kinds;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** The visits tables among the inputs, and the check that all input is cleaned alike. */
final class VisitsTables {
  private static final int LONGEST_QUOTED_VALUE = 80;

  private final List<Place> places;
  private final List<Summary> summaries = new ArrayList<>();

  VisitsTables(List<Place> places) throws IOException {
    this.places = places;
    for (Place place : places) {
      Summary summary = Summary.read(place);
      if (summary.kind() != Summary.Kind.VISITS) {
        throw new KindredException(
            "%s is a result of Kindred, and not a log. Name the logs alone, or look into it with 'kindred cat'."
                .formatted(place));
      }
      summaries.add(summary);
    }
  }

  List<Place> places() {
    return places;
  }

  /** Returns the summaries, in the order of the {@link #places}. */
  List<Summary> summaries() {
    return summaries;
  }

  /** Returns the first table's kinds of key, or null if there is no table. */
  @Nullable Kinds kinds() {
    return summaries.isEmpty() ? null : CleaningRecord.kinds(summaries.get(0).cleaning());
  }

  /**
   * Returns the kinds under the names and numbers that the tables give them. It fails if a table
   * has other kinds.
   */
  Kinds agreedKinds(Kinds wanted) {
    for (int i = 0; i < places.size(); i++) {
      Kinds recorded = CleaningRecord.kinds(summaries.get(i).cleaning());
      if (recorded.ips() != wanted.ips() || !keysOf(recorded).equals(keysOf(wanted))) {
        throw new KindredException(
            "%s was made %s, and cannot be used %s. Give the options that it was made with, or make it again from the logs."
                .formatted(places.get(i), describe(recorded), describe(wanted)));
      }
    }
    return Objects.requireNonNullElse(kinds(), wanted);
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

  List<LogFile> buckets(Kinds kinds) throws IOException {
    List<LogFile> buckets = new ArrayList<>();
    for (int i = 0; i < places.size(); i++) {
      for (String name : summaries.get(i).checkedFiles(places.get(i))) {
        Place bucket = places.get(i).child(name);
        FileStatus status = bucket.status();
        long modified = status.getModificationTime();
        buckets.add(
            new LogFile(
                bucket.toString(),
                bucket.path(),
                status.getLen(),
                modified,
                Compression.NONE,
                Map.of(),
                kinds,
                null));
      }
    }
    return buckets;
  }

  /**
   * Returns the cleaning that holds for the whole input. Tables alone need none repeated; with new
   * logs, a filter that was left out could be meant or forgotten, so it must be the same.
   */
  Map<String, String> cleaning(Map<String, String> given, boolean withLogs) {
    Map<String, String> agreed = given;
    if (!withLogs && !summaries.isEmpty()) {
      agreed = new HashMap<>(summaries.get(0).cleaning());
      agreed.putAll(given);
    }
    for (int i = 0; i < places.size(); i++) {
      Map<String, String> recorded = summaries.get(i).cleaning();
      var options = new TreeSet<>(recorded.keySet());
      options.addAll(agreed.keySet());
      options.removeAll(Set.of(CleaningRecord.KINDS, CleaningRecord.KEY_COLUMN));
      for (String option : options) {
        if (!recorded.getOrDefault(option, "").equals(agreed.getOrDefault(option, ""))) {
          throw mismatch(i, option, agreed);
        }
      }
    }
    return withLogs || summaries.isEmpty() ? given : summaries.get(0).cleaning();
  }

  /** Fails if an option was given, and is not what holds for the tables. */
  void require(String option, @Nullable Integer given, int holding) {
    if (given != null && given != holding) {
      throw mismatch(0, option, Map.of(option, given.toString()));
    }
  }

  private KindredException mismatch(int table, String option, Map<String, String> wanted) {
    return new KindredException(
        "%s was made %s, and cannot be used %s. Give the options that it was made with, or make it again from the logs."
            .formatted(
                places.get(table),
                describe(option, summaries.get(table).cleaning()),
                describe(option, wanted)));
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
