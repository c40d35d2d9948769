package dev.kindred.io.visits;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import com.google.common.primitives.Bytes;
import dev.kindred.io.clean.LogFile;
import dev.kindred.io.fs.Faults;
import dev.kindred.io.fs.Place;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.table.Sources;
import dev.kindred.io.table.Sources.Digest;
import dev.kindred.io.table.Sources.Source;
import dev.kindred.model.KindredException;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Counters.Group;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Knows the logs in visits tables by their content, so that none is counted twice. */
public final class SourceFiles {
  private static final int END_BYTES = 64 << 10;
  private static final int BEGINNING_BYTES = 256 << 10;

  /** Two logs that are not the same may begin with the same few rows, but not with this much. */
  private static final int TELLING_BYTES = 4 << 10;

  private final VisitsTables tables;
  private final Map<Source, Place> inTables = new LinkedHashMap<>();
  private final Map<LogFile, Source> added = new LinkedHashMap<>();

  /** Takes the logs' digests. It fails if a log is in a table already, or is in two. */
  public SourceFiles(VisitsTables tables, List<LogFile> logs, Configuration conf)
      throws IOException {
    this.tables = tables;
    tables.summaries().forEach((table, summary) -> addTable(table, summary.sources()));
    for (LogFile log : logs) {
      try {
        if (hasRows(log, conf)) { // The logs of two quiet days are alike.
          addLog(log, conf);
        }
      } catch (IOException e) {
        throw Faults.unreadable(log.name(), e);
      }
    }
  }

  /**
   * Returns what a new table records. A log whose logins are all before the expiry is forgotten, so
   * that the list does not grow for ever.
   */
  public Sources after(Counters counters, @Nullable Instant expiry, String userKind) {
    Map<String, Instant> lastLogins = lastLogins(counters);
    // The first release did not record when a log ends, but it is no later than the newest.
    Instant newest = latest(lastLogins.values().stream());
    List<Source> all = new ArrayList<>();
    inTables.keySet().forEach(old -> all.add(old.lastLogin() == null ? old.endingAt(newest) : old));
    added.forEach(
        (log, source) ->
            all.add(source.endingAt(lastLogins.getOrDefault(log.path().toString(), newest))));

    List<Source> kept = new ArrayList<>();
    List<Instant> forgotten = new ArrayList<>();
    for (Source source : all) {
      Instant last = source.lastLogin();
      if (expiry != null && last != null && last.isBefore(expiry)) {
        forgotten.add(last);
      } else {
        kept.add(source);
      }
    }
    tables.summaries().values().forEach(table -> forgotten.add(table.sources().forgottenUntil()));
    return new Sources(userKind, kept, latest(forgotten.stream()));
  }

  /** Fails if a log is so old that a table could hold it and no longer know. */
  public void checkAges(Counters counters) {
    Map<String, Instant> lastLogins = lastLogins(counters);
    tables
        .summaries()
        .forEach(
            (table, summary) -> {
              Instant until = summary.sources().forgottenUntil();
              for (LogFile log : until == null ? List.<LogFile>of() : added.keySet()) {
                if (!lastLogins.getOrDefault(log.path().toString(), Instant.MAX).isAfter(until)) {
                  throw new KindredException(
                      "%s is as old as logs that have expired from %s, so its logins could count twice. Leave it out."
                          .formatted(log.name(), table));
                }
              }
            });
  }

  private void addTable(Place table, Sources sources) {
    Map<Digest, Place> earlier = new HashMap<>();
    inTables.forEach(
        (source, other) -> source.digests().forEach(digest -> earlier.put(digest, other)));
    for (Source source : sources.files()) {
      Optional<Place> other = source.digests().map(earlier::get).filter(Objects::nonNull).findAny();
      if (other.isPresent()) {
        throw new KindredException(
            "%s and %s both hold %s, so its logins would count twice. Leave one of them out."
                .formatted(other.get(), table, source.path()));
      }
      inTables.put(source, table);
    }
  }

  private void addLog(LogFile log, Configuration conf) throws IOException {
    var content = new Content(log, conf);
    for (Map.Entry<Source, Place> earlier : inTables.entrySet()) {
      if (content.repeats(earlier.getKey())) {
        throw new KindredException(
            "%s is in %s already, so its logins would count twice. Leave it out."
                .formatted(log.name(), earlier.getValue()));
      }
    }
    added.put(log, content.source);
  }

  private static boolean hasRows(LogFile log, Configuration conf) throws IOException {
    if (log.length() > END_BYTES) {
      return true;
    }
    LogFile.Content content = requireNonNull(log.log());
    List<String> columns = content.columns().ofFile();
    try (RowReader rows = content.format().open(log.extent(0, log.length(), conf), columns)) {
      return rows.next(new Row(columns.size()));
    }
  }

  private static Map<String, Instant> lastLogins(Counters counters) {
    Map<String, Instant> byPath = new HashMap<>();
    for (Map.Entry<String, Long> counter : counters.largest(Group.LAST_LOGINS)) {
      String[] timeAndPath = counter.getKey().split(" ", 2);
      Instant time = Instant.ofEpochMilli(Long.parseLong(timeAndPath[0]));
      byPath.merge(timeAndPath[1], time, (a, b) -> a.isAfter(b) ? a : b);
    }
    return byPath;
  }

  private static @Nullable Instant latest(Stream<@Nullable Instant> times) {
    return times.filter(Objects::nonNull).max(Comparator.naturalOrder()).orElse(null);
  }

  /** One log's digests. Each covers the partition too, since that is part of the rows. */
  private static final class Content {
    private final LogFile log;
    private final Place file;
    private final byte[] beginning;
    private final Source source;

    Content(LogFile log, Configuration conf) throws IOException {
      this.log = log;
      file = Place.of(log.path(), conf).real();
      try (InputStream in = log.extent(0, log.length(), conf).open(0, log.length())) {
        beginning = in.readNBytes(BEGINNING_BYTES);
      }
      // A columnar file begins with one column, which two different tables may well share.
      boolean telling = beginning.length < BEGINNING_BYTES || !Bytes.contains(beginning, (byte) 0);
      source =
          new Source(
              file.path().toString(),
              ofEnds(log.length()),
              telling ? ofBeginning(beginning.length) : null,
              null);
    }

    /** Says whether this is an earlier log: as it was, or grown, renamed or compressed. */
    boolean repeats(Source earlier) throws IOException {
      boolean rotated = source.path().startsWith(earlier.path());
      Digest start = earlier.beginning();
      if (start == null) {
        long bytes = earlier.ends().bytes();
        return earlier
            .ends()
            .equals(rotated && bytes < log.length() ? ofEnds(bytes) : source.ends());
      }
      boolean mayHaveGrown =
          (rotated || start.bytes() >= TELLING_BYTES) && start.bytes() < beginning.length;
      return start.equals(mayHaveGrown ? ofBeginning((int) start.bytes()) : source.beginning());
    }

    private Digest ofBeginning(int length) {
      return digest(length, Arrays.copyOf(beginning, length));
    }

    /** Covers the two ends of the first {@code length} bytes of the file, as it is stored. */
    private Digest ofEnds(long length) throws IOException {
      int end = (int) Math.min(length, END_BYTES);
      byte[] both = new byte[2 * end];
      try (var in = file.open()) {
        in.readFully(0, both, 0, end);
        in.readFully(length - end, both, end, end);
      }
      return digest(length, both);
    }

    private Digest digest(long length, byte[] bytes) {
      var hash = Hashing.sha256().newHasher().putUnencodedChars(log.partitions().toString());
      return new Digest(length, hash.putBytes(bytes).hash().toString());
    }
  }
}
