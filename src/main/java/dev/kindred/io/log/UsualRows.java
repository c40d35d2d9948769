package dev.kindred.io.log;

import dev.kindred.address.IpCell;
import dev.kindred.bytes.Bytes;
import dev.kindred.io.row.LocatedRows;
import dev.kindred.visit.VisitEntry;

/**
 * Finds the <i>usual</i> rows, whose id needs no cleaning and whose IP cell is one address that is
 * kept. Nearly all are, and a column at a time is much quicker than a row at a time.
 */
final class UsualRows {
  private static final int MOST = 256;

  private final int userSlot;
  private final int ipSlot;
  private final IpCell ipCell;

  // Screened row i has its id at text[from[i]..to[i]), and its IP's key at
  // keys[keyBounds[i]..keyBounds[i + 1]). The key is empty unless the cell is usual.
  private byte[] text = {};
  private final int[] from = new int[MOST];
  private final int[] to = new int[MOST];
  private final Bytes keys = new Bytes();
  private final int[] keyBounds = new int[MOST + 1];

  UsualRows(int userSlot, int ipSlot, IpCell ipCell) {
    this.userSlot = userSlot;
    this.ipSlot = ipSlot;
    this.ipCell = ipCell;
  }

  /** Looks at some of the next rows, and returns how many. */
  int screen(LocatedRows rows) {
    int count = Math.min(rows.left(), MOST);
    text = rows.text();
    rows.column(ipSlot, count, from, to);
    keys.clear();
    for (int i = 0; i < count; i++) {
      ipCell.putIfUsual(text, from[i], to[i], keys);
      keyBounds[i + 1] = keys.size();
    }
    rows.column(userSlot, count, from, to);
    return count;
  }

  /** Says whether a screened row is usual. If it is, {@code login} gets its user and its IP. */
  boolean get(int row, VisitEntry login) {
    login.user.set(text, from[row], to[row] - from[row]);
    login.key.set(keys.array(), keyBounds[row], keyBounds[row + 1] - keyBounds[row]);
    return !login.key.isEmpty() && Ids.isUsual(login.user);
  }
}
