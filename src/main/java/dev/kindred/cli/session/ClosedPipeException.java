package dev.kindred.cli.session;

import java.io.IOException;

/** The reader of standard output, such as {@code head}, has all that it wants. */
public final class ClosedPipeException extends IOException {
  private static final long serialVersionUID = 1;

  ClosedPipeException(IOException cause) {
    super(cause);
  }
}
