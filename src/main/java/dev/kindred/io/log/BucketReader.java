package dev.kindred.io.log;

import dev.kindred.address.IpCell;
import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.Slice;
import dev.kindred.io.format.binary.AvroBlocks;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.row.Extent;
import dev.kindred.model.KindredException;
import dev.kindred.visit.VisitEntry;
import java.io.IOException;

/** Reads a bucket of a visits table. Its rows were cleaned when the table was made. */
final class BucketReader implements PieceReader {
  private final LogFile file;
  private final RowCleaner.Shared task;
  private final Extent extent;
  private final IpCell ips;
  private final AvroBlocks blocks;
  private final VisitEntry visit = new VisitEntry();
  private final Slice ip = new Slice();

  BucketReader(LogFile file, Extent extent, RowCleaner.Shared task) throws IOException {
    this.file = file;
    this.extent = extent;
    this.task = task;
    ips = IpCell.canonical(task.options().cleaning().addresses());
    blocks = new AvroBlocks(extent.file(), extent.fileLength(), extent.start(), extent.end());
  }

  @Override
  public boolean readSome() throws IOException {
    boolean needsTime = task.options().times() == TimeUse.REQUIRED;
    Cursor records = blocks.next();
    extent.reached(blocks.blockStart());
    while (records != null && records.hasMore()) {
      records.readString(ip);
      records.readString(visit.user);
      visit.readStoredPeriod(records);
      if (needsTime && !visit.hasTime()) {
        throw new KindredException(
            "%s has visits with no time, which --max-gap needs. Make the table with --time-column."
                .formatted(file.name()));
      }
      task.packer().addRow(visit, ip, ips);
    }
    return records != null;
  }

  @Override
  public void close() throws IOException {
    blocks.close();
  }
}
