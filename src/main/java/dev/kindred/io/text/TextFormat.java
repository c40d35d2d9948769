package dev.kindred.io.text;

import dev.kindred.bytes.Bytes;
import dev.kindred.io.table.StoredResult;
import dev.kindred.model.Labels;
import dev.kindred.ranking.RankingDecoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The forms in which rankings, leads and rings are printed. */
public enum TextFormat {
  TSV,
  CSV,
  JSONL;

  private static final int WRITE_BYTES = 128 << 10;

  /** Turns rankings into lines. */
  interface Lines {
    void putHeader(Bytes out);

    void put(RankingDecoder ranking, Bytes out);
  }

  /** Returns the format that a file's name asks for, if any. */
  public static Optional<TextFormat> ofFile(String name) {
    return Stream.of(values())
        .filter(format -> name.toLowerCase(Locale.ROOT).endsWith("." + format))
        .findFirst();
  }

  /** Says whether a file that begins like this could be rankings in this format. */
  public boolean couldHaveWritten(String beginning) {
    return this == JSONL
        ? begins(beginning, List.of("user_id", "candidates"))
        : Stream.of(true, false)
            .anyMatch(scored -> begins(beginning, DelimitedLines.columns(scored)));
  }

  /** Says whether a file begins as one with these columns would. */
  public boolean begins(String beginning, List<String> columns) {
    return this == JSONL
        ? beginning.startsWith("{\"%s\":".formatted(columns.get(0)))
            && columns.stream().map("\"%s\":"::formatted).allMatch(beginning::contains)
        : beginning.replace("\ufeff", "").startsWith(header(columns));
  }

  /**
   * Prints a whole result, in the order of the users' ids.
   *
   * @param terminal true if a person's terminal shows the text, so that ids must not steer it
   */
  public void print(StoredResult result, OutputStream out, boolean terminal) throws IOException {
    Lines lines =
        this == JSONL
            ? new JsonLines(terminal)
            : new DelimitedLines(this, result.hasScores(), terminal);
    var text = new Bytes(2 * WRITE_BYTES);
    lines.putHeader(text);
    result.forEach(
        ranking -> {
          lines.put(ranking, text);
          if (text.size() >= WRITE_BYTES) {
            out.write(text.array(), 0, text.size());
            text.clear();
          }
        });
    out.write(text.array(), 0, text.size());
    out.flush();
  }

  char delimiter() {
    return this == CSV ? ',' : '\t';
  }

  String header(List<String> columns) {
    return this == JSONL ? "" : String.join(String.valueOf(delimiter()), columns) + "\n";
  }

  /** Says whether a spreadsheet would take a cell that begins with this for a formula. */
  boolean beginsFormula(int first) {
    return this == CSV && "=+-@\t\r".indexOf(first) >= 0;
  }

  /** Returns text as a cell of TSV or CSV: quoted only if it needs to be, and never a formula. */
  String cell(String text) {
    String safe = !text.isEmpty() && beginsFormula(text.charAt(0)) ? "'" + text : text;
    // A spreadsheet may split at semicolons or tabs, and would then find a formula further in.
    String special = this == CSV ? "\",;\t\r\n" : "\"\t\r\n";
    boolean quoted = safe.chars().anyMatch(c -> special.indexOf(c) >= 0);
    return quoted ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
  }

  @Override
  public String toString() {
    return Labels.option(this);
  }
}
