package dev.kindred.io.part;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Place;
import dev.kindred.model.KindredException;
import dev.kindred.ranking.RankingDecoder;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;

/** Writes rankings as Hive's default text. A mark is a line's offset. */
final class HivePartWriter implements PartFormat.Writer {
  static final byte FIELD = 1;
  static final byte MATCH = 2;
  static final byte MATCH_FIELD = 3;
  static final Slice NULL = Slice.of("\\N");

  private final FSDataOutputStream out;
  private final Bytes lines = new Bytes();
  private final RankingDecoder ranking = new RankingDecoder();
  private final Cursor cursor = new Cursor();
  private final ScoreText scores = new ScoreText();

  HivePartWriter(Place file) throws IOException {
    out = Checksums.create(file);
  }

  @Override
  public void write(Slice record) {
    putId(ranking.begin(cursor.set(record)).user());
    lines.putByte(FIELD);
    lines.putDecimal(ranking.candidates());
    for (byte separator = FIELD; ranking.nextMatch(); separator = MATCH) {
      lines.putByte(separator);
      putId(ranking.other());
      lines.putByte(MATCH_FIELD);
      lines.putDecimal(ranking.shared());
      lines.putByte(MATCH_FIELD);
      lines.putDecimal(ranking.rarest());
      lines.putByte(MATCH_FIELD);
      if (ranking.hasScore()) {
        scores.put(ranking.score(), lines);
      } else {
        lines.put(NULL);
      }
    }
    lines.putByte('\n');
  }

  @Override
  public long mark() throws IOException {
    out.write(lines.array(), 0, lines.size());
    lines.clear();
    return out.getPos();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      mark();
    }
  }

  private void putId(Slice id) {
    boolean unsafe = id.sameAs(NULL);
    for (int i = 0; id.mayNeedEscapes() && i < id.length(); i++) {
      unsafe |=
          (id.at(i) >= FIELD && id.at(i) <= MATCH_FIELD) || id.at(i) == '\n' || id.at(i) == '\r';
    }
    if (unsafe) {
      throw new KindredException(
          "Hive text has no quoting, and cannot hold the id '%s'. Use --format avro or parquet."
              .formatted(id));
    }
    lines.put(id);
  }
}
