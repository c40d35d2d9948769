package dev.kindred.io.part;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Place;
import dev.kindred.ranking.RankingEncoder;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.util.LineReader;
import org.jspecify.annotations.Nullable;

/** Reads what {@link HivePartWriter} wrote. */
final class HivePartReader implements PartFormat.Reader {
  private final FSDataInputStream in;
  private final Text line = new Text();
  private final RankingEncoder encoder = new RankingEncoder();
  private final Bytes records = new Bytes();
  private final Bytes matches = new Bytes();
  private final Slice user = new Slice();
  private final Slice other = new Slice();
  private final Slice field = new Slice();
  private LineReader lines;
  private long offset;
  private int at;

  HivePartReader(Place file) throws IOException {
    in = file.open();
    lines = new LineReader(in);
  }

  @Override
  public @Nullable Cursor next() throws IOException {
    records.clear();
    for (int read; records.size() < PartFormat.BATCH_BYTES && (read = lines.readLine(line)) > 0; ) {
      offset += read;
      readRanking();
    }
    return records.size() == 0 ? null : new Cursor().set(records.view(0, field));
  }

  @Override
  public void seek(long mark) throws IOException {
    if (mark > offset) {
      in.seek(mark);
      lines = new LineReader(in);
      offset = mark;
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void readRanking() {
    at = 0;
    nextField(user);
    int candidates = nextNumber();
    int count = 0;
    for (matches.clear(); at < line.getLength(); count++) {
      nextField(other);
      int shared = nextNumber();
      int rarest = nextNumber();
      boolean unscored = nextField(field).sameAs(HivePartWriter.NULL);
      double score = unscored ? Double.NaN : Double.parseDouble(field.toString());
      encoder.match(other, shared, rarest, score, matches);
    }
    encoder.begin(user, candidates, count, records);
    records.put(matches.view(0, field));
    encoder.end(records);
  }

  private Slice nextField(Slice into) {
    byte[] text = line.getBytes();
    int from = at;
    while (at < line.getLength()
        && (text[at] > HivePartWriter.MATCH_FIELD || text[at] < HivePartWriter.FIELD)) {
      at++;
    }
    return into.set(text, from, at++ - from);
  }

  private int nextNumber() {
    nextField(field);
    int number = 0;
    for (int i = 0; i < field.length(); i++) {
      number = number * 10 + (field.at(i) - '0');
    }
    return number;
  }
}
