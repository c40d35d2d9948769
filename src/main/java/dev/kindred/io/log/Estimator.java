package dev.kindred.io.log;

import dev.kindred.bytes.Cursor;
import dev.kindred.entry.VisitEntry;
import dev.kindred.io.clean.LogFile;
import dev.kindred.io.estimate.Estimate;
import dev.kindred.io.estimate.VisitSample;
import dev.kindred.model.Block;
import dev.kindred.model.MatchOptions;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.shuffle.task.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;
import org.apache.crunch.impl.mem.MemPipeline;
import org.apache.hadoop.conf.Configuration;

/** Reads a bounded sample from all over the input, for {@link VisitSample} to scale up. */
final class Estimator {
  private static final long SAMPLE_BYTES = 256 << 20;

  /** The users of about this much input are kept. */
  private static final long KEPT_BYTES = 32 << 20;

  private static final int PIECES = 24;
  private static final int HOTTEST = 5;

  private final SplitReader reader;
  private final Configuration conf;
  private final long total;
  private final VisitSample sample;
  private double shareOfPiece;

  /** The input is about {@code total} bytes of plain text. */
  Estimator(SplitReader reader, long total, Configuration conf) {
    this.total = total;
    sample = new VisitSample((int) (1 + Math.min(total, SAMPLE_BYTES) / KEPT_BYTES));
    this.reader = reader;
    this.conf = conf;
  }

  Estimate estimate(List<LogFile> files, MatchOptions matching) {
    List<Piece> pieces = choose(files, total);
    double read = 0;
    for (Piece piece : pieces) {
      long limit = total <= SAMPLE_BYTES ? Long.MAX_VALUE : SAMPLE_BYTES / pieces.size();
      boolean farOver = piece.cost() > 2.0 * Math.max(limit, SAMPLE_BYTES / PIECES);
      read += piece.cost() * add(piece, farOver ? limit / piece.cost() : 1);
    }
    double share = total == 0 ? 1 : Math.min(read / total, 1);
    return sample.scale(share, matching, HOTTEST);
  }

  /** Returns pieces at even steps through the input. A file that cannot be split comes whole. */
  private static List<Piece> choose(List<LogFile> files, long total) {
    if (total <= SAMPLE_BYTES) {
      return files.stream().map(Piece::whole).toList();
    }
    List<List<Piece>> all = Piece.divide(files, SAMPLE_BYTES / PIECES, 1);
    List<Piece> chosen = new ArrayList<>();
    int count = Math.min(PIECES, all.size());
    for (int i = 0; i < count; i++) {
      chosen.addAll(all.get((int) ((i + 0.5) * all.size() / count)));
    }
    return chosen;
  }

  /** Reads about this share of a piece, from its beginning, and returns the share that it read. */
  private double add(Piece piece, double wanted) {
    sample.beginPiece();
    DoubleConsumer stopWhenEnough =
        done -> {
          shareOfPiece = done;
          if (wanted < 1 && done >= wanted) {
            throw new CancellationException("the sample is large enough");
          }
        };
    Sizing sizing = Sizing.of(MemPipeline.getInstance(), 0);
    var task = new Task(conf, sizing, Partitioning.NONE, this::add, stopWhenEnough);
    try {
      reader.start(task).accept(new LogSplit(List.of(piece)));
      return 1;
    } catch (CancellationException enough) {
      return shareOfPiece;
    } finally {
      task.finish();
    }
  }

  private void add(Block block) {
    var entry = new VisitEntry();
    for (Cursor in = Cursor.of(block.getEntries()); !Counters.areIn(block) && in.hasMore(); ) {
      entry.read(in, reader.layout());
      sample.add(entry);
    }
  }
}
