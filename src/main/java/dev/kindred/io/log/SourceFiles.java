package dev.kindred.io.log;

import com.google.common.hash.Hashing;
import dev.kindred.io.fs.Faults;
import dev.kindred.io.fs.Place;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.table.Summary.SourceFile;
import dev.kindred.model.KindredException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** Knows the logs in visits tables by their fingerprints, so that none is counted twice. */
final class SourceFiles {
  private static final int FINGERPRINT_BYTES = 64 << 10;

  private SourceFiles() {}

  /** Returns the logs, and those in the tables. It fails if one is there twice. */
  static List<SourceFile> of(VisitsTables tables, List<LogFile> logs, Configuration conf)
      throws IOException {
    Map<SourceFile, Place> inTables = inTables(tables);
    List<SourceFile> all = new ArrayList<>(inTables.keySet());
    for (LogFile log : logs) {
      if (!hasRows(log, conf)) {
        continue; // The logs of two quiet days are alike.
      }
      Place file = Place.of(log.path(), conf).real();
      SourceFile source = describe(file, log, log.length());
      for (Map.Entry<SourceFile, Place> earlier : inTables.entrySet()) {
        if (isAgain(earlier.getKey(), source, file, log)) {
          throw new KindredException(
              "%s is in %s already, so its logins would count twice. Leave it out."
                  .formatted(log.name(), earlier.getValue()));
        }
      }
      all.add(source);
    }
    return all;
  }

  private static Map<SourceFile, Place> inTables(VisitsTables tables) {
    Map<SourceFile, Place> sources = new LinkedHashMap<>();
    for (int i = 0; i < tables.places().size(); i++) {
      Place table = tables.places().get(i);
      for (SourceFile source : tables.summaries().get(i).sources()) {
        Place earlier = sources.put(source, table);
        if (earlier != null && !earlier.equals(table)) {
          throw new KindredException(
              "%s and %s both hold %s, so its logins would count twice. Leave one of them out."
                  .formatted(earlier, table, source.path()));
        }
      }
    }
    return sources;
  }

  private static boolean hasRows(LogFile log, Configuration conf) throws IOException {
    if (log.log() == null || log.length() > FINGERPRINT_BYTES) {
      return true;
    }
    List<String> columns = log.log().columns().ofFile();
    try (RowReader rows = log.log().format().open(log.extent(0, log.length(), conf), columns)) {
      return rows.next(new Row(columns.size(), -1));
    } catch (IOException e) {
      throw Faults.unreadable(log.name(), e);
    }
  }

  /** A copy is the same file. So is one that has grown, even if it was then given a suffix. */
  private static boolean isAgain(SourceFile earlier, SourceFile now, Place file, LogFile log)
      throws IOException {
    boolean grown = now.path().startsWith(earlier.path()) && earlier.bytes() < now.bytes();
    SourceFile then = grown ? describe(file, log, earlier.bytes()) : now;
    return then.bytes() == earlier.bytes() && then.fingerprint().equals(earlier.fingerprint());
  }

  /** The fingerprint covers the two ends of the first {@code length} bytes, and the partition. */
  private static SourceFile describe(Place file, LogFile log, long length) throws IOException {
    var hash = Hashing.sha256().newHasher().putUnencodedChars(log.partitions().toString());
    byte[] end = new byte[(int) Math.min(length, FINGERPRINT_BYTES)];
    try (var in = file.open()) {
      in.readFully(0, end);
      hash.putBytes(end);
      in.readFully(length - end.length, end);
      hash.putBytes(end);
    }
    return new SourceFile(file.path().toString(), length, hash.hash().toString());
  }
}
