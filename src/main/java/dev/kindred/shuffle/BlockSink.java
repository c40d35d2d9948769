package dev.kindred.shuffle;

import dev.kindred.model.Block;
import java.io.Closeable;
import java.io.IOException;

/** Takes the blocks of one task of a last step, each part's together and in order. */
public interface BlockSink extends Closeable {
  /** The block is valid only during the call. */
  void write(Block block) throws IOException;
}
