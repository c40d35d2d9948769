package dev.kindred.io.text;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.io.table.ScoreText;
import dev.kindred.rank.RankingDecoder;

/** One line a match, as TSV or as CSV. */
final class DelimitedLines implements TextFormat.Lines {
  private final boolean spreadsheet;
  private final char delimiter;
  private final boolean scored;
  private final boolean terminal;
  private final ScoreText scores = new ScoreText();
  private final Bytes user = new Bytes();

  // A ranking's matches mostly end alike, so the end of the last line is kept.
  private final Bytes ending = new Bytes();
  private int endingShared;
  private int endingRarest;

  DelimitedLines(TextFormat format, boolean scored, boolean terminal) {
    spreadsheet = format == TextFormat.CSV;
    delimiter = spreadsheet ? ',' : '\t';
    this.scored = scored;
    this.terminal = terminal;
  }

  String header() {
    String names = "user_id other_id shared_ips rarest_ip_users" + (scored ? " score" : "");
    return names.replace(' ', delimiter) + "\n";
  }

  @Override
  public void putHeader(Bytes out) {
    out.put(Slice.of(header()));
  }

  @Override
  public void put(RankingDecoder ranking, Bytes out) {
    putId(ranking.user(), user.clear());
    user.putByte(delimiter);
    while (ranking.nextMatch()) {
      out.put(user.array(), 0, user.size());
      putId(ranking.other(), out);
      if (ranking.shared() != endingShared || ranking.rarest() != endingRarest) {
        setEnding(ranking.shared(), ranking.rarest());
      }
      out.put(ending.array(), 0, ending.size());
      if (scored) {
        scores.put(ranking.score(), out);
        out.putByte('\n');
      }
    }
  }

  private void setEnding(int shared, int rarest) {
    endingShared = shared;
    endingRarest = rarest;
    ending.clear().putByte(delimiter);
    ending.putDecimal(shared);
    ending.putByte(delimiter);
    ending.putDecimal(rarest);
    ending.putByte(scored ? delimiter : '\n');
  }

  private void putId(Slice id, Bytes out) {
    boolean formula = spreadsheet && "=+-@\t\r".indexOf(id.at(0)) >= 0;
    if (!formula && !terminal && !id.mayNeedEscapes()) {
      out.put(id);
      return;
    }
    String text =
        (formula ? "'" : "") + (terminal ? Terminals.escape(id.toString()) : id.toString());
    // A spreadsheet may split at semicolons or tabs, and would then find a formula further in.
    String special = spreadsheet ? "\",;\t\r\n" : "\"\t\r\n";
    boolean quoted = text.chars().anyMatch(c -> special.indexOf(c) >= 0);
    out.put(Slice.of(quoted ? '"' + text.replace("\"", "\"\"") + '"' : text));
  }
}
