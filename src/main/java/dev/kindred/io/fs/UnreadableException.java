package dev.kindred.io.fs;

import java.io.IOException;

/** A file cannot be read, for a reason that is worded to follow "Cannot read FILE: ". */
public final class UnreadableException extends IOException {
  private static final long serialVersionUID = 1;

  public UnreadableException(String reason) {
    super(reason);
  }
}
