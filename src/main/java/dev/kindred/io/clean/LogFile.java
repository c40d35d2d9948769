package dev.kindred.io.clean;

import dev.kindred.io.fs.Place;
import dev.kindred.io.outcome.OutcomeColumn;
import dev.kindred.io.row.Compression;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.model.Kinds;
import java.io.IOException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One input file, with all that was found out about it.
 *
 * @param name what the user calls it
 * @param fingerprint tells whether the file is still the one that was surveyed
 * @param partitions the columns that the names of its folders add
 * @param kinds the kinds of key of the whole input
 * @param log null for a bucket of a visits table
 */
public record LogFile(
    String name,
    Path path,
    long length,
    long fingerprint,
    long modified,
    Compression compression,
    Map<String, String> partitions,
    Kinds kinds,
    @Nullable Content log)
    implements Serializable {
  private static final double COMPRESSION_RATIO = 4;
  private static final double VISITS_DENSITY = 3;

  /** How a log is written, and what is read from it. */
  public record Content(Format format, Columns columns) implements Serializable {}

  /** Returns roughly how many bytes of CSV each of the file's bytes stands for. */
  public double density() {
    double density = log == null ? VISITS_DENSITY : log.format.density();
    return compression == Compression.NONE ? density : density * COMPRESSION_RATIO;
  }

  /** Returns the format and the columns that are read, for the summary. */
  public Map<String, String> describe() {
    if (log == null) {
      return Map.of("format", "visits table");
    }
    Map<String, String> about = new LinkedHashMap<>();
    about.put("format", log.format.name());
    about.put("vendor", log.columns.vendor());
    about.put("user_column", String.join(" or ", log.columns.user().names()));
    about.put(
        "ip_column",
        String.join(", ", log.columns.ips().stream().map(ip -> String.join(" or ", ip)).toList()));
    about.put("key_columns", String.join(", ", log.columns.keys().values()));
    about.put("time_column", String.join(" or ", log.columns.time()));
    about.put(
        "outcome_columns",
        String.join(
            ", ",
            log.columns.outcomes().stream()
                .filter(OutcomeColumn::seen)
                .map(outcome -> outcome.names().get(0))
                .toList()));
    about.values().removeIf(String::isEmpty);
    return about;
  }

  /** A bucket stays whole, so that it can be joined as it lies. */
  public boolean isSplittable() {
    return log != null && compression == Compression.NONE && log.format.isSplittable();
  }

  public Extent extent(long start, long end, Configuration conf) throws IOException {
    return new Extent(Place.of(path, conf), length, fingerprint, compression, start, end);
  }
}
