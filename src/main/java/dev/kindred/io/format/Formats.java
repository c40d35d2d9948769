package dev.kindred.io.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kindred.io.format.binary.AvroFormat;
import dev.kindred.io.format.binary.OrcFormat;
import dev.kindred.io.format.binary.ParquetFormat;
import dev.kindred.io.format.binary.SequenceFileFormat;
import dev.kindred.io.format.delimited.DelimitedSurvey;
import dev.kindred.io.format.delimited.Dialect;
import dev.kindred.io.format.delimited.W3cFormat;
import dev.kindred.io.format.json.JsonSurvey;
import dev.kindred.io.format.raw.PatternFormat;
import dev.kindred.io.format.text.TextEncoding;
import dev.kindred.io.format.text.TextSample;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.Compression;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Recognised;
import dev.kindred.io.row.Survey;
import dev.kindred.model.Labels;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells a file's format from its content. */
public final class Formats {
  private static final int MAGIC_BYTES = 32;
  private static final int LINES_TO_TRY_FIRST = 1000;

  /** The binary formats, each named by its usual suffix. */
  private enum Binary {
    AVRO("Obj\1"),
    PARQUET("PAR1"),
    ORC("ORC"),
    SEQ("SEQ\6");

    private final String magic;

    Binary(String magic) {
      this.magic = magic;
    }
  }

  private final Extent file;
  private final FormatOptions options;
  private final ColumnRecogniser recogniser;

  private Formats(Extent file, FormatOptions options, ColumnRecogniser recogniser) {
    this.file = file;
    this.options = options;
    this.recogniser = recogniser;
  }

  /** Finds a file's format and columns from its beginning. */
  public static Survey survey(Extent file, FormatOptions options, ColumnRecogniser recogniser)
      throws IOException {
    return new Formats(file, options, recogniser).survey();
  }

  private Survey survey() throws IOException {
    try (InputStream in = new BufferedInputStream(file.openBeginning())) {
      in.mark(MAGIC_BYTES);
      byte[] beginning = in.readNBytes(MAGIC_BYTES);
      String magic = new String(beginning, ISO_8859_1);
      in.reset();
      Binary binary = binaryFormatOf(magic);
      if (binary != null) {
        return surveyBinary(binary);
      }
      ForeignFiles.refuseByMagic(magic);
      TextEncoding encoding = TextEncoding.of(beginning, options.encoding());
      if (magic.startsWith("\0") && encoding.isAsciiCompatible()) {
        encoding = new TextEncoding(encoding.charset(), leadingNuls());
      }
      TextSample sample = TextSample.read(in, encoding);
      ForeignFiles.refuseUnlessText(sample.text());
      String pattern = options.pattern();
      return pattern == null
          ? surveyText(sample)
          : surveyRawLog(new PatternFormat(sample.encoding(), pattern), sample);
    }
  }

  /**
   * Counts the NULs that logrotate's copytruncate leaves in front of text, or 0 if none follows.
   */
  private int leadingNuls() throws IOException {
    try (InputStream in = file.openBeginning()) {
      byte[] block = new byte[64 << 10];
      int nuls = 0;
      for (int read; nuls < Integer.MAX_VALUE / 2 && (read = in.read(block)) >= 0; nuls += read) {
        for (int at = 0; at < read; at++) {
          if (block[at] != 0) {
            return nuls + at;
          }
        }
      }
      return 0;
    }
  }

  private @Nullable Binary binaryFormatOf(String magic) {
    // A header such as "ORCID,ip" begins as an ORC file does, but goes on as text.
    boolean goesOnAsText = magic.length() > 4 && magic.chars().allMatch(Formats::isPrintable);
    for (Binary binary : Binary.values()) {
      boolean named = file.file().name().endsWith("." + Labels.field(binary));
      boolean cutShort = named && !magic.isEmpty() && binary.magic.startsWith(magic);
      if (cutShort || (magic.startsWith(binary.magic) && (named || !goesOnAsText))) {
        return binary;
      }
    }
    return null;
  }

  private static boolean isPrintable(int c) {
    return c >= ' ' || c == '\t' || c == '\n' || c == '\r';
  }

  private Survey surveyBinary(Binary binary) throws IOException {
    if (file.compression() != Compression.NONE) {
      throw new UnreadableException(
          "it is a table file that was compressed as a whole. Unpack it first");
    }
    return switch (binary) {
      case AVRO -> new AvroFormat().survey(file);
      case PARQUET -> new ParquetFormat().survey(file);
      case ORC -> new OrcFormat().survey(file);
      case SEQ ->
          new SequenceFileFormat(
                  new TextEncoding(options.encoding(), 0),
                  Objects.requireNonNullElse(options.delimiter(), Dialect.HIVE_DELIMITER))
              .survey(file);
    };
  }

  private Survey surveyText(TextSample sample) throws IOException {
    ForeignFiles.refuseSql(sample.text());
    Optional<Survey> named = withNames(sample);
    if (named.isPresent()) {
      return named.get();
    }
    Optional<String> builtIn =
        options.delimiter() == null ? PatternFormat.builtInFor(sample) : Optional.empty();
    if (builtIn.isPresent()) {
      throw new UnreadableException("it is a raw log. Give --pattern " + builtIn.get());
    }
    return delimited(sample)
        .byShape()
        .orElseThrow(
            () ->
                new UnreadableException(
                    "it has no columns that a comma, a tab, a semicolon or a bar sets apart."
                        + " Give --delimiter, or --pattern if it is a raw log"));
  }

  /** Surveys a text that names its columns. */
  private Optional<Survey> withNames(TextSample sample) throws IOException {
    if (options.delimiter() == null && JsonSurvey.isJson(sample.text())) {
      return Optional.of(JsonSurvey.survey(sample, recogniser));
    }
    return W3cFormat.survey(sample).or(() -> delimited(sample).byNames());
  }

  /**
   * A raw log may have no login at all. But a file of logins in another format, of which the
   * pattern fits no line, must not be dropped unnoticed.
   */
  private Survey surveyRawLog(PatternFormat raw, TextSample sample) throws IOException {
    if (raw.fitsAnyLine(file, LINES_TO_TRY_FIRST)) {
      return raw.survey();
    }
    Optional<Survey> table =
        withNames(sample)
            .filter(named -> recogniser.among(named.columns()).isSurerThan(Recognised.NEITHER));
    if (table.isPresent() && raw.isBuiltIn()) {
      return table.get();
    }
    boolean holdsLogins =
        table.isPresent()
            || delimited(sample).hasAddressColumn()
            || PatternFormat.builtInFor(sample).isPresent();
    if (holdsLogins && !raw.fitsAnyLine(file, Long.MAX_VALUE)) {
      throw new UnreadableException(
          "no line of it fits --pattern, but it seems to hold logins in another format. Leave it"
              + " out, or make a table of it with 'kindred visits' and give that in its place");
    }
    return raw.survey();
  }

  private DelimitedSurvey delimited(TextSample sample) {
    return new DelimitedSurvey(
        sample, options.delimiter(), options.quotes(), options.escape(), recogniser);
  }
}
