package dev.kindred.io.clean;

import java.io.Closeable;
import java.io.IOException;

/** Turns the rows of one piece of a file into packed logins. */
public interface PieceReader extends Closeable {
  /** Reads some rows. Returns false once there are no more. */
  boolean readSome() throws IOException;
}
