package dev.kindred.io.log;

import dev.kindred.io.source.BlockSplit;
import dev.kindred.io.source.BlockStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The pieces that one map task reads. */
record LogSplit(List<Piece> pieces, Reading reading) implements BlockSplit {
  @Override
  public BlockStream open(Configuration conf) {
    return new BlockReader(pieces, reading, conf);
  }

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
