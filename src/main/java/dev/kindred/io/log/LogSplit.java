package dev.kindred.io.log;

import dev.kindred.io.source.Split;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** The pieces of files that one map task reads. */
record LogSplit(List<Piece> pieces) implements Split {
  @Override
  public List<Path> files() {
    return pieces.stream().map(piece -> piece.file().path()).toList();
  }

  @Override
  public long start() {
    return pieces.get(0).start();
  }

  @Override
  public long bytes() {
    return (long) pieces.stream().mapToDouble(Piece::cost).sum();
  }
}
