package dev.kindred.io.log;

import dev.kindred.address.AddressRules;
import dev.kindred.address.AddressRules.ChainEnd;
import dev.kindred.address.IpCell;
import dev.kindred.io.fs.Faults;
import dev.kindred.io.log.Reading.Purpose;
import dev.kindred.io.row.Extent;
import dev.kindred.io.source.BlockStream;
import dev.kindred.model.Block;
import dev.kindred.shuffle.Sizing;
import dev.kindred.shuffle.Task;
import dev.kindred.visit.LoginPacker;
import dev.kindred.visit.RowCounter;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads one map task's pieces as blocks of clean logins. It serves MemPipeline too. */
final class BlockReader implements BlockStream {
  private final List<Piece> pieces;
  private final Configuration conf;
  private final boolean sampled;
  private final BlockQueue ready = new BlockQueue();
  private final Task task;
  private final RowCleaner.Shared shared;
  private final Map<Optional<ChainEnd>, IpCell> ipCells = new HashMap<>();
  private @Nullable PieceReader reader;
  private @Nullable Extent extent;
  private int done;

  BlockReader(List<Piece> pieces, Reading reading, Configuration conf) {
    this.pieces = pieces;
    this.conf = conf;
    sampled = reading.purpose() == Purpose.ESTIMATING;
    task = new Task(Sizing.taskHeapBytes(conf), ready::add);
    var tally = new RowCounter(task);
    var packer =
        new LoginPacker(
            task,
            tally,
            reading.layout(),
            reading.partitions(),
            reading.purpose() != Purpose.LISTING);
    shared = new RowCleaner.Shared(reading.options(), packer, tally, task.counters(), this::ipCell);
  }

  @Override
  public @Nullable Block next() {
    while (ready.isEmpty() && done < pieces.size()) {
      Piece piece = pieces.get(done);
      try {
        if (reader == null) {
          reader = open(piece);
        }
        if (!reader.readSome()) {
          close();
          if (++done == pieces.size()) {
            task.finish();
          }
        }
      } catch (IOException | RuntimeException e) {
        throw Faults.unreadable(piece.file().name(), e);
      }
    }
    return ready.poll();
  }

  @Override
  public float progress() {
    double current = reader == null || extent == null ? 0 : extent.progress();
    return (float) (done + current) / pieces.size();
  }

  @Override
  public void close() throws IOException {
    PieceReader open = reader;
    reader = null;
    if (open != null) {
      open.close();
    }
  }

  private PieceReader open(Piece piece) throws IOException {
    LogFile file = piece.file();
    Extent exact = file.extent(piece.start(), piece.end(), conf);
    extent = sampled ? exact.sampled() : exact;
    return file.log() == null
        ? new BucketReader(file, extent, shared)
        : new RowCleaner(file, file.log(), extent, shared);
  }

  /** Files differ only in the chain's end, and a long list of exclusions is slow to set up. */
  private IpCell ipCell(AddressRules rules) {
    return ipCells.computeIfAbsent(rules.chainEnd(), unused -> new IpCell(rules));
  }
}
