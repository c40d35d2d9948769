package dev.kindred.io.text;

import dev.kindred.bytes.Bytes;
import dev.kindred.io.table.StoredResult;
import dev.kindred.model.Labels;
import dev.kindred.rank.RankingDecoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The forms in which rankings are printed. */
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

  /** Says whether a file that begins like this could have been written in this format. */
  public boolean couldHaveWritten(String beginning) {
    if (this == JSONL) {
      return beginning.isEmpty()
          || (beginning.startsWith("{\"user_id\":\"") && beginning.contains("\",\"candidates\":"));
    }
    return Stream.of(true, false)
        .map(scored -> new DelimitedLines(this, scored, false).header())
        .anyMatch(beginning.replace("\ufeff", "")::startsWith);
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

  @Override
  public String toString() {
    return Labels.option(this);
  }
}
