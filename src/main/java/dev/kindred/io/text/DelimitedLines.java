package dev.kindred.io.text;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.io.part.ScoreText;
import dev.kindred.ranking.RankingDecoder;
import java.util.List;

/** One line a match, as TSV or as CSV. */
final class DelimitedLines implements TextFormat.Lines {
  private final TextFormat format;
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
    this.format = format;
    delimiter = format.delimiter();
    this.scored = scored;
    this.terminal = terminal;
  }

  static List<String> columns(boolean scored) {
    return List.of("user_id", "other_id", "shared_ips", "rarest_ip_users", "score")
        .subList(0, scored ? 5 : 4);
  }

  @Override
  public void putHeader(Bytes out) {
    out.put(Slice.of(format.header(columns(scored))));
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
    if (terminal || format.beginsFormula(id.at(0)) || id.mayNeedEscapes()) {
      out.put(Slice.of(format.cell(terminal ? Terminals.escape(id.toString()) : id.toString())));
    } else {
      out.put(id);
    }
  }
}
