package dev.kindred.io.source;

import dev.kindred.model.Block;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The blocks of one map task. */
public interface BlockStream extends Closeable {
  /** Returns the next block, which lasts until the next call, or null after the last. */
  @Nullable Block next() throws IOException;

  /** Returns roughly how much has been read, from 0 to 1. */
  float progress();
}
