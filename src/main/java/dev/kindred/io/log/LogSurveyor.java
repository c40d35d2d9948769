package dev.kindred.io.log;

import dev.kindred.bytes.Slice;
import dev.kindred.io.clean.Columns;
import dev.kindred.io.clean.LogFile;
import dev.kindred.io.column.ColumnNames;
import dev.kindred.io.format.Formats;
import dev.kindred.io.fs.Faults;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.listing.InputListing;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Survey;
import dev.kindred.model.KindredException;
import dev.kindred.model.Kinds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds out each file's format and columns, before any job runs. */
final class LogSurveyor {
  private static final int SAMPLED_ROWS = 1000;

  /** All that decides which columns a file gives. */
  private record Shape(Survey survey, List<String> partitions) {}

  private final LogOptions options;

  private final @Nullable Kinds tableKinds;
  private final List<Function<Kinds, LogFile>> logs = new ArrayList<>();

  // Thousands of files are often alike, and then share one description.
  private final Map<Format, Format> formats = new HashMap<>();
  private final Map<Shape, Columns> columnsByShape = new HashMap<>();
  private final Map<LogFile.Content, LogFile.Content> contents = new HashMap<>();

  // What the files so far have shown.
  private int samples;
  private boolean hasIps;
  private final Map<String, String> kindsByKey = new LinkedHashMap<>();
  private final Map<String, KindredException> namedAndNeverFound = new LinkedHashMap<>();

  /**
   * Surveys the files.
   *
   * @param names what to call the files that the user does not know by their path
   * @param tableKinds the kinds of the visits tables that the files are read with, or null
   */
  LogSurveyor(
      List<InputListing.Entry> files,
      LogOptions given,
      Map<Path, String> names,
      @Nullable Kinds tableKinds) {
    // Beside a table of keys alone, the logs' IPs are of no use.
    options =
        tableKinds != null && !tableKinds.ips() && !given.columns().namesKeys()
            ? given.withColumns(given.columns().withKeys(List.of(), tableKinds.columns()))
            : given;
    this.tableKinds = tableKinds;
    for (InputListing.Entry entry : files) {
      String name = names.getOrDefault(entry.place().path(), entry.place().toString());
      try {
        survey(name, entry);
      } catch (IOException | RuntimeException e) {
        throw Faults.unreadable(name, e);
      }
    }
    if (!namedAndNeverFound.isEmpty()) {
      throw namedAndNeverFound.values().iterator().next();
    }
  }

  /** Returns the kinds of key: those that the user names, or the tables', or the files'. */
  Kinds kinds() {
    ColumnOptions given = options.columns();
    if (given.namesKeys()) {
      given.keys().forEach(this::addKind);
      return new Kinds(!given.ips().isEmpty(), List.copyOf(kindsByKey.values()));
    }
    return tableKinds != null
        ? tableKinds
        : new Kinds(hasIps || kindsByKey.isEmpty(), List.copyOf(kindsByKey.values()));
  }

  /** Returns the files that have any rows, to be read for these kinds. */
  List<LogFile> logs(Kinds kinds) {
    return logs.stream().map(log -> log.apply(kinds)).toList();
  }

  private void survey(String name, InputListing.Entry entry) throws IOException {
    Extent whole = Extent.whole(entry.place(), entry.status().getLen());
    Survey survey = Formats.survey(whole, options.format(), new UsualHeaders(options.columns()));
    if (survey.columns().isEmpty() && isEmpty(survey, whole)) {
      return;
    }
    Format format = formats.computeIfAbsent(survey.format(), same -> same);
    List<String> partitions = List.copyOf(entry.partitions().keySet());
    var shape = new Shape(survey, partitions);
    Columns known = columnsByShape.get(shape);
    Columns columns = known != null ? known : findColumns(name, shape, whole);
    logs.add(
        kinds ->
            new LogFile(
                name,
                entry.place().path(),
                whole.fileLength(),
                whole.fingerprint(),
                entry.status().getModificationTime(),
                whole.compression(),
                entry.partitions(),
                kinds,
                contents.computeIfAbsent(
                    new LogFile.Content(format, columns.forKinds(kinds)), same -> same)));
  }

  private Columns findColumns(String name, Shape shape, Extent whole) {
    Survey survey = shape.survey;
    int samplesBefore = samples;
    var finder =
        new ColumnFinder(
            name,
            survey,
            shape.partitions,
            options,
            tableKinds,
            wanted -> sample(survey.format(), whole, wanted));
    Columns columns = finder.find();
    if (survey.rows().isEmpty() && samples == samplesBefore) {
      columnsByShape.put(shape, columns); // No value had a say.
    }
    hasIps |= !columns.ips().isEmpty();
    if (!options.columns().namesKeys()) {
      columns.keys().keySet().forEach(this::addKind);
    }
    noteMissing(options.columns().ips(), "--ip-column", finder);
    noteMissing(options.columns().keys(), "--key-column", finder);
    return columns;
  }

  /**
   * Columns whose names are alike are one kind, which is called as the first of them is. A summary
   * lists the names with commas.
   */
  private void addKind(String column) {
    kindsByKey.putIfAbsent(ColumnNames.key(column), column.replace(", ", " "));
  }

  /** One file may lack a column that the user names, but not all of the input. */
  private void noteMissing(List<String> named, String option, ColumnFinder finder) {
    for (String column : named) {
      boolean inTables =
          tableKinds != null && new ColumnNames(tableKinds.columns()).find(column).isPresent();
      if (inTables || finder.mayHave(column)) {
        namedAndNeverFound.remove(column);
      } else if (logs.isEmpty()) {
        namedAndNeverFound.put(column, finder.lacks(column, option));
      }
    }
  }

  private List<List<String>> sample(Format format, Extent whole, List<String> columns) {
    samples++;
    List<List<String>> rows = new ArrayList<>();
    try (RowReader reader = format.open(whole, columns)) {
      var row = new Row(columns.size());
      var cell = new Slice();
      for (int i = 0; i < SAMPLED_ROWS && reader.next(row); i++) {
        if (row.fault() == null && row.isLogin()) {
          rows.add(
              IntStream.range(0, columns.size())
                  .mapToObj(slot -> row.get(slot, cell).trim().toString())
                  .toList());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return rows;
  }

  /** No column shows in a file with no rows, but nor does one if the first row is malformed. */
  private static boolean isEmpty(Survey survey, Extent whole) throws IOException {
    try (RowReader reader = survey.format().open(whole, List.of())) {
      var row = new Row(0, -1);
      boolean any = reader.next(row);
      if (any && row.fault() != null) {
        throw new UnreadableException("at %s, %s".formatted(reader.position(), row.fault()));
      }
      return !any;
    }
  }
}
