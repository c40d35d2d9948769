package dev.kindred.io.log;

import dev.kindred.entry.Layout;
import dev.kindred.io.clean.LogFile;
import dev.kindred.io.clean.PieceReader;
import dev.kindred.io.clean.ReadingTask;
import dev.kindred.io.clean.RowCleaner;
import dev.kindred.io.fs.Faults;
import dev.kindred.io.row.Extent;
import dev.kindred.io.visits.BucketReader;
import dev.kindred.login.LoginPacker;
import dev.kindred.login.RowCounter;
import dev.kindred.shuffle.Packer;
import dev.kindred.shuffle.task.Task;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/**
 * Reads splits, and packs their clean logins.
 *
 * @param mergesRepeats false if each login must keep its own time
 */
record SplitReader(LogOptions options, Layout layout, boolean mergesRepeats)
    implements Packer<LogSplit> {
  /** Progress is told after this many batches of rows. */
  private static final int BATCHES_BETWEEN_REPORTS = 256;

  @Override
  public Consumer<LogSplit> start(Task task) {
    var rows = new RowCounter(task);
    var packer = new LoginPacker(task, rows, layout, mergesRepeats);
    var shared =
        new ReadingTask(options.rowRules(), packer, rows, task.counters(), new HashMap<>());
    return split -> {
      rows.beginSplit();
      double all = Math.max(split.bytes(), 1);
      double done = 0;
      for (Piece piece : split.pieces()) {
        double before = done;
        read(piece, shared, task, share -> task.progress((before + share * piece.cost()) / all));
        done += piece.cost();
      }
    };
  }

  private void read(Piece piece, ReadingTask shared, Task task, DoubleConsumer progress) {
    LogFile file = piece.file();
    try {
      Extent extent = file.extent(piece.start(), piece.end(), task.configuration());
      try (PieceReader reader =
          file.log() == null
              ? new BucketReader(file, extent, shared)
              : new RowCleaner(file, file.log(), extent, shared)) {
        for (int batches = 1; reader.readSome(); batches++) {
          if (batches % BATCHES_BETWEEN_REPORTS == 0) {
            progress.accept(extent.progress());
          }
        }
      }
    } catch (UncheckedIOException | CancellationException notTheFiles) {
      throw notTheFiles;
    } catch (IOException | RuntimeException e) {
      throw Faults.unreadable(file.name(), e);
    }
  }
}
