package dev.kindred.cli;

import dev.kindred.io.fs.Faults;
import dev.kindred.model.KindredException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.stream.Stream;

/** Tells the user why a command failed, and what to do about it. */
final class Errors {
  private Errors() {}

  /** Returns the exit status. */
  static int report(Throwable failure, boolean verbose, Console console) {
    if (says(failure, "Broken pipe")) {
      return 0; // The reader, such as head, has all that it wants.
    }
    console.say("kindred: " + describe(failure));
    if (verbose) {
      failure.printStackTrace(console.err());
    }
    return Kindred.FAILURE;
  }

  private static String describe(Throwable failure) {
    List<Throwable> chain = Faults.chain(failure);
    if (chain.stream().anyMatch(OutOfMemoryError.class::isInstance)) {
      return "Out of memory. Give Java more, as in JAVA_OPTS=-Xmx4g, or drop the hugest IPs with --max-ip-users.";
    }
    if (says(
        failure,
        "No space left",
        "quota exceeded",
        "File too large",
        "valid local directory",
        "No space available")) {
      return "No space is left on the disk, and nothing was changed. Free some under the output and in %s, or set TMPDIR to a larger disk."
          .formatted(System.getProperty("java.io.tmpdir"));
    }
    for (Throwable cause : chain) {
      if (cause instanceof KindredException) {
        return String.valueOf(cause.getMessage());
      }
      if (cause instanceof AccessDeniedException denied) {
        return "Permission denied for %s. Choose another place, or give this user the right to it."
            .formatted(denied.getFile());
      }
    }
    return Faults.root(failure) + ". --verbose shows more.";
  }

  private static boolean says(Throwable failure, String... phrases) {
    return Faults.chain(failure).stream()
        .filter(cause -> !(cause instanceof KindredException)) // That one quotes users' text.
        .anyMatch(
            cause -> Stream.of(phrases).anyMatch(String.valueOf(cause.getMessage())::contains));
  }
}
