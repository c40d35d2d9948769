package dev.kindred.entry;

import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Slice;
import dev.kindred.model.MatchOptions;

/** The users who are to be ranked. */
public final class WatchList {
  private final boolean everybody;
  private final ByteTable ids = new ByteTable();

  public WatchList(MatchOptions options) {
    everybody = options.onlyUsers().isEmpty();
    options.onlyUsers().ifPresent(users -> users.forEach(id -> ids.add(Slice.of(id))));
  }

  public boolean isEverybody() {
    return everybody;
  }

  public boolean contains(Slice user) {
    return everybody || ids.find(user) != ByteTable.ABSENT;
  }
}
