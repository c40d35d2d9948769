package dev.kindred.model;

/** A failure whose message is written for the user: it names the cause and the fix. */
public final class KindredException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public KindredException(String message) {
    super(message);
  }

  public KindredException(String message, Throwable cause) {
    super(message, cause);
  }
}
