package dev.kindred.login;

import dev.kindred.address.IpCell;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.Layout;
import dev.kindred.entry.VisitEntry;
import dev.kindred.model.Count;
import dev.kindred.shuffle.task.PartitionedWriter;
import dev.kindred.shuffle.task.Task;
import java.util.Arrays;

/**
 * Packs logins into blocks by user. Repeats that come close together are counted here, in the
 * mapper, so that a busy user sends the reducer little.
 */
public final class LoginPacker {
  private static final long SEED = 0x243f6a8885a308d3L;

  // recent[h] remembers an entry in the writer's buffer: some bits of its hash, above 1 + its
  // position.
  private static final int RECENT = 1024;
  private static final int POSITION_MASK = 2 * PartitionedWriter.FULL_BUFFER - 1;

  // Looking for repeats pays if one login in ten is one. Where it does not, it is mostly paused.
  private static final int WORTH_OF_A_REPEAT = 10;
  private static final int PATIENCE = 20_000;
  private static final int LOGINS_BETWEEN_TRIES = 400_000;

  private int patience = PATIENCE;
  private final int[] recent = new int[RECENT];
  private final PartitionedWriter out;
  private final Layout layout;
  private final RowCounter tally;
  private final boolean mergesRepeats;
  private final Cursor cursor = new Cursor();
  private final Slice scratch = new Slice();

  /** {@code mergesRepeats} is false if each login must stay an entry of its own. */
  public LoginPacker(Task task, RowCounter tally, Layout layout, boolean mergesRepeats) {
    this.tally = tally;
    this.mergesRepeats = mergesRepeats;
    this.layout = layout;
    out = task.writer(new LoginCodec(layout, 0), task.partitions());
  }

  /** Packs {@code login} once for each IP in the cell, and accounts for the row. */
  public void addRow(VisitEntry login, Slice cell, IpCell ips) {
    if (ips.read(cell) == 0) {
      tally.leaveOut(ips.reason(), cell);
    } else {
      addKeys(login, ips);
      tally.add(Count.ROWS_USED, 1);
    }
  }

  /** Packs {@code login} once for each key that a cell gave. The caller accounts for the row. */
  public void addKeys(VisitEntry login, IpCell cell) {
    long userHash = hashOf(login.user);
    for (int i = 0; i < cell.count(); i++) {
      cell.key(i, login.key);
      add(userHash, login);
    }
    tally.add(Count.LOGINS_USED, cell.count() * login.logins);
    if (!cell.isChain()) {
      tally.add(Count.LIST_ENTRIES_LEFT_OUT, cell.entriesLeftOut());
    } else if (cell.count() > 0) {
      tally.add(Count.CHAINS, 1);
      tally.add(Count.LONG_CHAINS, cell.isLongChain() ? 1 : 0);
    }
  }

  /** Packs a login that has its IP. The caller accounts for the row. */
  public void add(VisitEntry login) {
    add(hashOf(login.user), login);
  }

  /** Returns the hash that gives a user's partition. */
  public static long hashOf(Slice user) {
    return user.hash(SEED);
  }

  private void add(long userHash, VisitEntry login) {
    Bytes buffer = out.begin();
    if (patience-- < -LOGINS_BETWEEN_TRIES) {
      patience = PATIENCE;
    }
    if (mergesRepeats && patience >= 0 && addToRecent(userHash, login, buffer)) {
      patience = Math.min(patience + WORTH_OF_A_REPEAT, PATIENCE);
      return;
    }
    login.write(buffer, layout);
    if (out.end(out.partOf(userHash))) {
      Arrays.fill(recent, 0);
    }
  }

  /** Adds a login to its visit's entry, or else remembers that its entry will come next. */
  private boolean addToRecent(long userHash, VisitEntry login, Bytes buffer) {
    long hash = login.key.hash(userHash);
    int slot = (int) (hash >>> 32) & (RECENT - 1);
    int tag = (int) hash & ~POSITION_MASK;
    int position = (recent[slot] & POSITION_MASK) - 1;
    if ((recent[slot] & ~POSITION_MASK) == tag
        && position >= 0
        && login.addTo(cursor.set(buffer.array(), position, buffer.size()), layout, scratch)) {
      return true;
    }
    recent[slot] = tag | (buffer.size() + 1);
    return false;
  }
}
