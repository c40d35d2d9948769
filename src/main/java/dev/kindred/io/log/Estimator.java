package dev.kindred.io.log;

import dev.kindred.bytes.Cursor;
import dev.kindred.io.estimate.VisitSample;
import dev.kindred.model.Block;
import dev.kindred.model.MatchOptions;
import dev.kindred.shuffle.Lane;
import dev.kindred.visit.Layout;
import dev.kindred.visit.VisitEntry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Reads a bounded sample from all over the input, for {@link VisitSample} to scale up. */
final class Estimator {
  private static final long SAMPLE_BYTES = 48 << 20;
  private static final int PIECES = 24;
  private static final int HOTTEST = 5;

  /** A packed login is about half of its row of CSV. */
  private static final double PLAIN_BYTES_PER_PACKED_BYTE = 2.2;

  private static final Layout UNTIMED = new Layout(false, false);

  private Estimator() {}

  /** The files hold about {@code total} bytes of plain text. */
  static Estimate estimate(
      List<LogFile> files,
      long total,
      LogOptions options,
      MatchOptions matching,
      Configuration conf)
      throws IOException {
    List<Piece> pieces = choose(files, total);
    var sample = new VisitSample();
    var reading = new Reading(options, UNTIMED, 1, Reading.Purpose.ESTIMATING);
    double read = 0;
    for (Piece piece : pieces) {
      sample.beginPiece();
      long limit = total <= SAMPLE_BYTES ? Long.MAX_VALUE : SAMPLE_BYTES / pieces.size();
      read += add(new BlockReader(List.of(piece), reading, conf), piece, limit, sample);
    }
    double share = total == 0 ? 1 : Math.min(read / total, 1);
    VisitSample.Scaled scaled = sample.scale(share, matching, HOTTEST);
    return new Estimate(
        share,
        scaled.users(),
        scaled.hottestIps(),
        scaled.links(),
        scaled.matches(),
        scaled.bytes());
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

  /** Reads a piece, or the beginning of one far over the limit. Returns the plain bytes read. */
  private static double add(BlockReader reader, Piece piece, long limit, VisitSample sample)
      throws IOException {
    boolean bounded = piece.cost() > 2.0 * Math.max(limit, SAMPLE_BYTES / PIECES);
    double plainBytes = 0;
    try (reader) {
      var entry = new VisitEntry();
      for (Block block = reader.next(); block != null; block = reader.next()) {
        for (Cursor in = Cursor.of(block.getEntries());
            Lane.of(block) == Lane.WORK && in.hasMore(); ) {
          entry.read(in, UNTIMED);
          sample.add(entry);
        }
        plainBytes += block.getEntries().remaining() * PLAIN_BYTES_PER_PACKED_BYTE;
        if (bounded && plainBytes >= limit) {
          return reader.progress() * piece.cost();
        }
      }
    }
    return piece.cost();
  }
}
