package dev.kindred.io.text;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.part.ScoreText;
import dev.kindred.model.Ranking;
import dev.kindred.ranking.RankingDecoder;
import dev.kindred.ranking.RankingEncoder;

/** One JSON object a ranking. */
public final class JsonLines implements TextFormat.Lines {
  private static final Slice USER_ID = Slice.of("{\"user_id\":\"");
  private static final Slice CANDIDATES = Slice.of("\",\"candidates\":");
  private static final Slice MATCHES = Slice.of(",\"matches\":[");
  private static final Slice SHARED_IPS = Slice.of("\",\"shared_ips\":");
  private static final Slice RAREST_IP_USERS = Slice.of(",\"rarest_ip_users\":");
  private static final Slice SCORE = Slice.of(",\"score\":");
  private static final Slice END = Slice.of("]}\n");

  private final boolean terminal;
  private final ScoreText scores = new ScoreText();

  JsonLines(boolean terminal) {
    this.terminal = terminal;
  }

  /** Returns one ranking's line, without the line end. */
  public static String line(Ranking ranking) {
    var record = new Bytes();
    var line = new Bytes();
    new RankingEncoder().write(ranking, record);
    new JsonLines(false)
        .put(new RankingDecoder().begin(new Cursor().set(record.view(0, new Slice()))), line);
    return line.view(0, new Slice()).trim().toString();
  }

  @Override
  public void putHeader(Bytes out) {}

  @Override
  public void put(RankingDecoder ranking, Bytes out) {
    putId(ranking.user(), out);
    out.put(CANDIDATES);
    out.putDecimal(ranking.candidates());
    out.put(MATCHES);
    for (int commas = 0; ranking.nextMatch(); commas = 1) {
      out.putWord(',', commas);
      putId(ranking.other(), out);
      out.put(SHARED_IPS);
      out.putDecimal(ranking.shared());
      out.put(RAREST_IP_USERS);
      out.putDecimal(ranking.rarest());
      if (ranking.hasScore()) {
        out.put(SCORE);
        scores.put(ranking.score(), out);
      }
      out.putByte('}');
    }
    out.put(END);
  }

  private void putId(Slice id, Bytes out) {
    out.put(USER_ID);
    if (terminal || id.mayNeedEscapes()) {
      String text = new String(JsonStringEncoder.getInstance().quoteAsString(id.toString()));
      out.put(Slice.of(terminal ? Terminals.escape(text) : text));
    } else {
      out.put(id);
    }
  }
}
