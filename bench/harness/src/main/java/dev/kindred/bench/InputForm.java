package dev.kindred.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The logins of a CSV workload in another format or compression.
 *
 * @param options what Kindred needs to read it
 * @param duckDbLogins the query by which DuckDB reads it, if it can with no extension to download
 */
record InputForm(
    String name,
    String extension,
    Converter converter,
    List<String> options,
    Optional<String> duckDbLogins) {
  static final InputForm AVRO = of("Avro", "avro", BinaryWriters::avro);

  private static final String CSV = "read_csv('${input}')";
  private static final String JSON = "read_json('${input}')";

  /** Writes a CSV log's events to a new file. */
  @FunctionalInterface
  interface Converter {
    void convert(Path log, Path file) throws IOException;
  }

  static List<InputForm> all() {
    return List.of(
        of("TSV", "tsv", TextWriters::tsv).inDuckDb(CSV),
        of("quoted CSV", "quoted.csv", TextWriters::quotedCsv).inDuckDb(CSV),
        of("Hive text", "hive", TextWriters::hiveText)
            .inDuckDb("read_csv('${input}', delim = chr(1), header = false) AS log(user_id, ip)"),
        of("SequenceFile", "seq", BinaryWriters::sequenceFile),
        of("JSON Lines", "jsonl", TextWriters::jsonLines).inDuckDb(JSON),
        of("JSON array", "json", TextWriters::jsonArray).inDuckDb(JSON),
        AVRO,
        of("Parquet", "parquet", BinaryWriters::parquet).inDuckDb("read_parquet('${input}')"),
        of("ORC", "orc", BinaryWriters::orc),
        of("sshd log", "sshd.log", TextWriters::sshdLog)
            .byPattern("sshd", "Accepted \\S+ for (.*) from (\\S+) port", "'user_id', 'ip'"),
        of("access log", "access.log", TextWriters::accessLog)
            .byPattern("access-log", "^(\\S+) \\S+ (\\S+) \\[", "'ip', 'user_id'"),
        of("gzip CSV", "csv.gz", TextWriters.compressed("gz")).inDuckDb(CSV),
        of("bzip2 CSV", "csv.bz2", TextWriters.compressed("bzip2")),
        of("zstd CSV", "csv.zst", TextWriters.compressed("zstd")).inDuckDb(CSV));
  }

  /** Returns the workload in this form, which is cached. */
  Path file(Workload workload) throws IOException {
    Path log = workload.file();
    return workload.derived(extension, file -> converter.convert(log, file));
  }

  private static InputForm of(String name, String extension, Converter converter) {
    return new InputForm(name, extension, converter, List.of(), Optional.empty());
  }

  private InputForm inDuckDb(String table) {
    return new InputForm(
        name, extension, converter, options, Optional.of("SELECT user_id, ip FROM " + table));
  }

  /** Kindred uses its built-in pattern, and DuckDB a regex whose groups are the two columns. */
  private InputForm byPattern(String builtIn, String regex, String groups) {
    String lines = "read_csv('${input}', delim = chr(1), quote = '', header = false) AS log(line)";
    return new InputForm(name, extension, converter, List.of("--pattern", builtIn), duckDbLogins)
        .inDuckDb(
            "(SELECT unnest(regexp_extract(line, '%s', [%s])) FROM %s)"
                .formatted(regex, groups, lines));
  }
}
