package dev.kindred.io.log;

import dev.kindred.io.format.Formats;
import dev.kindred.io.fs.Faults;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.listing.InputListing;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Survey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Finds out each file's format and columns, before any job runs. */
final class LogSurveyor {
  private final LogOptions options;
  private final Map<Path, String> names;

  /** {@code names} has what to call the files that the user does not know by their path. */
  LogSurveyor(LogOptions options, Map<Path, String> names) {
    this.options = options;
    this.names = names;
  }

  /** Returns the files that have any rows. */
  List<LogFile> survey(List<InputListing.Entry> entries) {
    List<LogFile> logs = new ArrayList<>();
    for (InputListing.Entry entry : entries) {
      String name = names.getOrDefault(entry.place().path(), entry.place().toString());
      try {
        survey(name, entry).ifPresent(logs::add);
      } catch (IOException | RuntimeException e) {
        throw Faults.unreadable(name, e);
      }
    }
    return logs;
  }

  private Optional<LogFile> survey(String name, InputListing.Entry entry) throws IOException {
    Extent whole = Formats.whole(entry.place(), entry.status().getLen());
    Survey survey = Formats.survey(whole, options.format(), new NameJudge(options));
    if (survey.columns().isEmpty() && isEmpty(survey, whole)) {
      return Optional.empty();
    }
    List<String> partitions = List.copyOf(entry.partitions().keySet());
    Columns columns = new ColumnFinder(name, survey, partitions, options).find();
    return Optional.of(
        new LogFile(
            name,
            entry.place().path(),
            whole.fileLength(),
            entry.status().getModificationTime(),
            whole.compression(),
            entry.partitions(),
            new LogFile.Content(survey.format(), columns)));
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
