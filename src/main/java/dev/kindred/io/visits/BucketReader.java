package dev.kindred.io.visits;

import dev.kindred.address.IpCell;
import dev.kindred.address.Keys;
import dev.kindred.bytes.ByteTable;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.entry.VisitEntry;
import dev.kindred.io.clean.LogFile;
import dev.kindred.io.clean.PieceReader;
import dev.kindred.io.clean.ReadingTask;
import dev.kindred.io.clean.RowRules;
import dev.kindred.io.column.ColumnNames;
import dev.kindred.io.format.binary.AvroBlocks;
import dev.kindred.io.part.Checksums;
import dev.kindred.io.row.Extent;
import dev.kindred.model.Count;
import dev.kindred.model.KindredException;
import dev.kindred.model.LeftOut;
import dev.kindred.shuffle.task.Counters.Group;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.io.IOException;
import java.util.BitSet;

/** Reads a bucket of a visits table. Its rows were cleaned when the table was made. */
public final class BucketReader implements PieceReader {
  private final LogFile file;
  private final ReadingTask task;
  private final Extent extent;
  private final IpCell ips;
  private final AvroBlocks blocks;
  private final VisitEntry visit = new VisitEntry();
  private final Slice ip = new Slice();
  private final Bytes key = new Bytes();
  private final ByteTable excludedUsers;
  private final int onlyKind;
  private final BitSet kindsSeen = new BitSet();
  private final Slice kindName = new Slice();
  private final ByteTable kindNames = new ByteTable();
  private final IntList kindNumbers = new IntArrayList();

  public BucketReader(LogFile file, Extent extent, ReadingTask task) throws IOException {
    this.file = file;
    this.extent = extent;
    this.task = task;
    RowRules rules = task.rules();
    excludedUsers = rules.excludedUsers();
    onlyKind = file.kinds().ips() ? 0 : 1;
    ips = IpCell.canonical(task.rules().addresses());
    blocks =
        new AvroBlocks(
            Checksums.verifying(extent.file()), extent.fileLength(), extent.start(), extent.end());
  }

  @Override
  public boolean readSome() throws IOException {
    boolean needsTime = task.rules().time().required();
    Cursor records = blocks.next();
    extent.reached(blocks.blockStart());
    while (records != null && records.hasMore()) {
      records.readString(ip);
      records.readString(visit.user);
      visit.readStoredPeriod(records);
      if (needsTime && !visit.hasTime()) {
        throw new KindredException(
            "%s has visits with no time, which --expire and --max-gap need. Make the table with --time-column."
                .formatted(file.name()));
      }
      int kind = file.kinds().areSeveral() ? numberOf(records.readString(kindName)) : onlyKind;
      if (excludedUsers.find(visit.user) != ByteTable.ABSENT) {
        task.tally().leaveOut(LeftOut.EXCLUDED_USER, 1);
      } else if (kind == 0) {
        task.packer().addRow(visit, ip, ips);
      } else {
        Keys.putOpaque(kind, ip, key.clear());
        key.view(0, visit.key);
        task.packer().add(visit);
        kindsSeen.set(kind);
        task.tally().add(Count.ROWS_USED, 1);
        task.tally().add(Count.LOGINS_USED, visit.logins);
      }
    }
    return records != null;
  }

  /** Another table may spell or order the same kinds differently. */
  private int numberOf(Slice name) {
    int seen = kindNames.add(name);
    if (seen == kindNumbers.size()) {
      var names = new ColumnNames(file.kinds().names());
      kindNumbers.add(file.kinds().number(names.find(name.toString()).orElse(name.toString())));
    }
    return kindNumbers.getInt(seen);
  }

  @Override
  public void close() throws IOException {
    kindsSeen.stream()
        .forEach(kind -> task.counters().add(Group.FILLED_COLUMNS, file.kinds().name(kind), 1));
    blocks.close();
  }
}
