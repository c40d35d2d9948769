package dev.kindred.bench;

import java.io.IOException;
import java.nio.file.Path;

/** Something done to a file or a folder. */
@FunctionalInterface
interface PathAction {
  PathAction NOTHING = path -> {};

  void accept(Path path) throws IOException;
}
