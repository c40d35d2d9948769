package dev.kindred.io.part;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.format.binary.ParquetFile;
import dev.kindred.io.fs.Place;
import dev.kindred.ranking.RankingEncoder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.column.ColumnReader;
import org.jspecify.annotations.Nullable;

/** Reads what {@link ParquetPartWriter} wrote. */
final class ParquetPartReader implements PartFormat.Reader {
  private final ParquetFile file;
  private final RankingEncoder encoder = new RankingEncoder();
  private final Bytes records = new Bytes();
  private final Bytes matches = new Bytes();
  private final Slice view = new Slice();
  private List<ColumnReader> columns = List.of();
  private int nextGroup;
  private long rowsLeft;

  ParquetPartReader(Place place) throws IOException {
    long length = place.status().getLen();
    file = new ParquetFile(place, length, 0, length);
  }

  @Override
  public @Nullable Cursor next() throws IOException {
    if (rowsLeft == 0) {
      if (nextGroup == file.rowGroups().size()) {
        return null;
      }
      rowsLeft = file.rowGroups().get(nextGroup).getRowCount();
      columns = file.read(nextGroup++, file.schema().getColumns());
    }
    for (records.clear(); rowsLeft > 0 && records.size() < PartFormat.BATCH_BYTES; rowsLeft--) {
      readRanking();
    }
    return new Cursor().set(records.view(0, view));
  }

  @Override
  public void seek(long row) {
    for (int group = nextGroup; group < file.rowGroups().size(); group++) {
      if (file.rowGroups().get(group).getRowIndexOffset() <= row) {
        nextGroup = group;
        rowsLeft = 0;
      }
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }

  private void readRanking() {
    ColumnReader others = columns.get(2);
    ColumnReader shared = columns.get(3);
    ColumnReader rarest = columns.get(4);
    ColumnReader scores = columns.get(5);
    int count = 0;
    matches.clear();
    do {
      double score = scores.getCurrentDefinitionLevel() == 2 ? scores.getDouble() : Double.NaN;
      encoder.match(text(others), shared.getInteger(), rarest.getInteger(), score, matches);
      count++;
      others.consume();
      shared.consume();
      rarest.consume();
      scores.consume();
    } while (others.getCurrentRepetitionLevel() != 0);
    encoder.begin(text(columns.get(0)), columns.get(1).getInteger(), count, records);
    records.put(matches.view(0, view));
    encoder.end(records);
    columns.get(0).consume();
    columns.get(1).consume();
  }

  private Slice text(ColumnReader column) {
    ByteBuffer bytes = column.getBinary().toByteBuffer();
    return view.set(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
  }
}
