package dev.kindred.cli.command;

import dev.kindred.cli.session.OutputGuard;
import dev.kindred.cli.session.UsageException;
import dev.kindred.io.part.PartFormat;
import dev.kindred.io.text.TextFormat;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The arguments that say where {@code run} and {@code leads} put their answer. */
final class OutputArguments {
  /** Endings that promise a kind of file. Others, as in {@code out.v2}, can be a folder's. */
  private static final Set<String> FILE_ENDINGS =
      Set.of(
          ("7z arrow br bz2 csv db doc docx dot duckdb feather gexf gml graphml gz htm html json"
                  + " jsonl lz4 md ndjson ods orc parquet pdf png psv snappy sql sqlite sqlite3 svg"
                  + " tab tar tgz tsv txt xls xlsb xlsm xlsx xml xz yaml yml zip zst")
              .split(" "));

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description =
          "A .tsv, .csv or .jsonl file, or else a folder that the other commands, Hive, Spark and DuckDB read. Default: print.")
  @Nullable String name;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "A folder's files: avro, parquet or hive. Default: avro, or parquet for NAME.parquet.")
  @Nullable PartFormat format;

  @Option(names = "--overwrite", description = "Replace an earlier result.")
  boolean overwrite;

  /** Fails if a folder is to get a name that looks like a file's. */
  static void requireFolderName(String name, String advice) {
    if (FILE_ENDINGS.contains(ending(name))) {
      throw new UsageException(
          "-o %s: this command writes no .%s file. %s".formatted(name, ending(name), advice));
    }
  }

  /** Returns the format of the text to write, or nothing if the output is a folder. */
  Optional<TextFormat> textFormat() {
    return name == null ? Optional.of(TextFormat.TSV) : TextFormat.ofFile(name);
  }

  /** Returns the format of a folder's parts. It fails if the output's name promises another. */
  PartFormat partFormat() {
    if (name == null || textFormat().isPresent()) {
      if (format != null) {
        throw new UsageException("--format is for a stored result. Add -o FOLDER.");
      }
      return PartFormat.AVRO;
    }
    for (PartFormat named : new PartFormat[] {PartFormat.AVRO, PartFormat.PARQUET}) {
      if (ending(name).equals(named.toString())) {
        if (format != null && format != named) {
          throw new UsageException("-o %s does not go with --format %s.".formatted(name, format));
        }
        return named;
      }
    }
    requireFolderName(
        name, "Name a .tsv, .csv or .jsonl file, or a folder. Spreadsheets open .csv.");
    return format == null ? PartFormat.AVRO : format;
  }

  /**
   * {@code isOurs} says whether the command could have written a file that begins with some text.
   */
  OutputGuard guard(BiPredicate<TextFormat, String> isOurs) {
    TextFormat text = textFormat().orElse(null);
    return new OutputGuard(
        overwrite, text == null ? null : beginning -> isOurs.test(text, beginning));
  }

  private static String ending(String name) {
    return FilenameUtils.getExtension(name).toLowerCase(Locale.ROOT);
  }
}
