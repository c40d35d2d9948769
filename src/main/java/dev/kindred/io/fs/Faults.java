package dev.kindred.io.fs;

import com.google.common.base.Throwables;
import dev.kindred.model.KindredException;
import java.io.FileNotFoundException;
import java.nio.file.AccessDeniedException;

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
      message = "it no longer exists, or is a link that leads nowhere.";
    } else if (thrown instanceof UnreadableException) {
      message = said + ".";
    } else {
      message =
          "it is truncated or corrupt, or its storage failed (%s). Try again, or copy it again."
              .formatted(root(thrown));
    }
    return new KindredException("Cannot read %s: %s".formatted(file, message), thrown);
  }

  /** Returns the first line of the innermost message. */
  public static String root(Throwable thrown) {
    String message = thrown.getClass().getSimpleName();
    for (Throwable cause : Throwables.getCausalChain(thrown)) {
      if (cause.getMessage() != null && !cause.getMessage().isBlank()) {
        message = cause.getMessage().strip().lines().findFirst().orElse(message);
      }
    }
    return message;
  }
}
