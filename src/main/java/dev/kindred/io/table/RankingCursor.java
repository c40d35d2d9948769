package dev.kindred.io.table;

import dev.kindred.bytes.Cursor;
import dev.kindred.ranking.RankingDecoder;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Steps through all of a result's rankings, in the order of the users' ids. */
public final class RankingCursor implements Closeable {
  private final TableCursor records;
  private final RankingDecoder decoder = new RankingDecoder();

  RankingCursor(TableCursor records) {
    this.records = records;
  }

  /** Returns the next ranking, or null. All matches of the one before must be read or skipped. */
  public @Nullable RankingDecoder next() {
    Cursor record = records.next();
    return record == null ? null : decoder.begin(record);
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
