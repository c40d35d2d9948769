package dev.kindred.io.fs;

import dev.kindred.model.KindredException;
import java.io.FileNotFoundException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;

/** Puts what a file system or a format's library threw into words for the user. */
public final class Faults {
  private Faults() {}

  /** Says why a file could not be read. */
  public static KindredException unreadable(String file, Exception thrown) {
    if (thrown instanceof KindredException worded) {
      return worded;
    }
    String said = String.valueOf(thrown.getMessage());
    String message;
    if (thrown instanceof AccessDeniedException || said.contains("Permission denied")) {
      message = "Permission denied. Give this user the right to read it, or leave it out.";
    } else if (thrown instanceof FileNotFoundException) {
      message = "it no longer exists.";
    } else if (thrown instanceof UnreadableException) {
      message = said + ".";
    } else {
      message =
          "it is truncated or corrupt (%s). Copy it again, or leave it out."
              .formatted(root(thrown));
    }
    return new KindredException("Cannot read %s: %s".formatted(file, message), thrown);
  }

  /** Returns a failure and its causes, the outermost first. */
  public static List<Throwable> chain(Throwable thrown) {
    List<Throwable> chain = new ArrayList<>();
    for (Throwable cause = thrown;
        cause != null && !chain.contains(cause);
        cause = cause.getCause()) {
      chain.add(cause);
    }
    return chain;
  }

  /** Returns the first line of the innermost message. */
  public static String root(Throwable thrown) {
    String message = thrown.getClass().getSimpleName();
    for (Throwable cause : chain(thrown)) {
      if (cause.getMessage() != null && !cause.getMessage().isBlank()) {
        message = cause.getMessage().strip().lines().findFirst().orElse(message);
      }
    }
    return message;
  }
}
