package dev.kindred.bench;

import java.io.IOException;

/** A failed process or a wrong result. Its message is all that the reader needs. */
final class BenchException extends IOException {
  private static final long serialVersionUID = 1;

  BenchException(String message) {
    super(message);
  }

  /** Returns what to tell the reader about any failure. */
  static String describe(Exception failure) {
    return failure instanceof BenchException
        ? String.valueOf(failure.getMessage())
        : failure.toString();
  }
}
