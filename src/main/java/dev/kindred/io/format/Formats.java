package dev.kindred.io.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kindred.io.format.binary.AvroFormat;
import dev.kindred.io.format.binary.OrcFormat;
import dev.kindred.io.format.binary.ParquetFormat;
import dev.kindred.io.format.binary.SequenceFileFormat;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.Compression;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Survey;
import dev.kindred.model.Labels;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells a file's format from its content. */
public final class Formats {

  private static final int MAGIC_BYTES = 32;
  private static final int ENOUGH_LINES = 200;
  private static final int LARGEST_SAMPLE = 1 << 20;

  /** The binary formats, each named by its usual suffix. */
  private enum Table {
    AVRO("Obj\1"),
    PARQUET("PAR1"),
    ORC("ORC"),
    SEQ("SEQ\6");

    private final String magic;

    Table(String magic) {
      this.magic = magic;
    }
  }

  private Formats() {}

  /** Returns all of a file, with its compression found out. */
  public static Extent whole(Place file, long length) throws IOException {
    String magic = magic(new Extent(file, length, Compression.NONE, 0, length));
    return new Extent(
        file,
        length,
        length == 0 ? Compression.NONE : Compression.of(file.name(), magic),
        0,
        length);
  }

  /** Reads the beginning of a file. */
  public static Survey survey(Extent file, FormatOptions options, ColumnRecogniser recogniser)
      throws IOException {
    Table table = tableFormatOf(file);
    if (table == null) {
      return surveyText(file, options, recogniser);
    }
    if (file.compression() != Compression.NONE) {
      throw new UnreadableException(
          "it is a table file that was compressed as a whole. Unpack it first");
    }
    return switch (table) {
      case AVRO -> new AvroFormat().survey(file);
      case PARQUET -> new ParquetFormat().survey(file);
      case ORC -> new OrcFormat().survey(file);
      case SEQ ->
          new SequenceFileFormat(
                  new TextEncoding(options.encoding(), 0),
                  Objects.requireNonNullElse(options.delimiter(), DelimitedFormat.HIVE_DELIMITER))
              .survey(file);
    };
  }

  private static @Nullable Table tableFormatOf(Extent file) throws IOException {
    String magic = magic(file);
    // A header such as "ORCID,ip" begins as an ORC file does, but goes on as text.
    boolean goesOnAsText = magic.length() > 4 && magic.chars().allMatch(Formats::isPrintable);
    for (Table table : Table.values()) {
      boolean named = file.file().name().endsWith("." + Labels.field(table));
      boolean cutShort = named && !magic.isEmpty() && table.magic.startsWith(magic);
      if (cutShort || (magic.startsWith(table.magic) && (named || !goesOnAsText))) {
        return table;
      }
    }
    return null;
  }

  private static boolean isPrintable(int c) {
    return c >= ' ' || c == '\t' || c == '\n' || c == '\r';
  }

  private static Survey surveyText(Extent file, FormatOptions options, ColumnRecogniser recogniser)
      throws IOException {
    TextEncoding encoding = TextEncoding.of(file, options.encoding());
    String text = sample(file, encoding);
    if (text.startsWith("PK\3\4") || text.lines().limit(1).anyMatch(line -> line.contains("\0"))) {
      throw new UnreadableException(
          "it is not text, Avro, Parquet or ORC, plain or in gzip, bzip2 or zstd."
              + " Save a workbook as CSV, unpack an archive, or give --encoding");
    }
    if (options.pattern() != null) {
      return new PatternFormat(encoding, options.pattern()).survey();
    }
    return options.delimiter() == null && JsonSurvey.isJson(text)
        ? JsonSurvey.survey(text, encoding, recogniser)
        : new DelimitedSurvey(text, encoding, options, recogniser).survey();
  }

  private static String magic(Extent file) throws IOException {
    try (InputStream in = file.open(0, file.fileLength())) {
      return new String(in.readNBytes(MAGIC_BYTES), ISO_8859_1);
    }
  }

  /** Returns the first whole lines, or the beginning of the first if it is very long. */
  private static String sample(Extent file, TextEncoding encoding) throws IOException {
    var text = new StringBuilder();
    try (Reader in = encoding.decode(encoding.skipMark(file.open(0, file.fileLength())))) {
      char[] piece = new char[8192];
      int lines = 0;
      int wholeLines = 0;
      while (text.length() < LARGEST_SAMPLE && (lines < ENOUGH_LINES || text.length() < 64 << 10)) {
        int count = in.read(piece);
        if (count < 0) {
          return text.toString();
        }
        for (int i = 0; i < count; i++) {
          if (piece[i] == '\n' || piece[i] == '\r') {
            lines++;
            wholeLines = text.length() + i + 1;
          }
        }
        text.append(piece, 0, count);
      }
      return lines < ENOUGH_LINES ? text.toString() : text.substring(0, wholeLines);
    }
  }
}
