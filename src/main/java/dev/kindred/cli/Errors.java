package dev.kindred.cli;

import com.google.common.base.Throwables;
import dev.kindred.cli.session.ClosedPipeException;
import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Session;
import dev.kindred.io.fs.Faults;
import dev.kindred.model.KindredException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the user why a command failed, and what to do about it. */
final class Errors {
  private Errors() {}

  /** Returns the exit status. */
  static int report(Throwable failure, boolean verbose, Session session) {
    List<Throwable> chain = Throwables.getCausalChain(failure);
    if (chain.stream().anyMatch(ClosedPipeException.class::isInstance)) {
      return 0;
    }
    Console console = session.console();
    console.sayError("kindred: " + describe(chain, session.isStandalone()));
    if (verbose) {
      Throwables.getStackTraceAsString(failure)
          .replace("\t", "    ")
          .lines()
          .forEach(console::sayError);
    }
    return Kindred.FAILURE;
  }

  private static String describe(List<Throwable> chain, boolean standalone) {
    if (chain.stream().anyMatch(OutOfMemoryError.class::isInstance)) {
      long megabytes = Runtime.getRuntime().maxMemory() >> 20;
      return "Out of memory, with a heap of %d MB. Give Java more, as in %s=-Xmx%dg."
          .formatted(
              megabytes, standalone ? "JAVA_OPTS" : "HADOOP_CLIENT_OPTS", megabytes / 512 + 1);
    }
    if (isFullDisk(chain)) {
      return "No space is left on the disk, and nothing was changed. Free some under the output and "
          + (standalone
              ? "in %s, or set TMPDIR to a larger disk."
                  .formatted(System.getProperty("java.io.tmpdir"))
              : "for scratch files, whose place -D crunch.tmp.dir sets.");
    }
    for (Throwable cause : chain) {
      if (cause instanceof KindredException) {
        return String.valueOf(cause.getMessage());
      }
      if (cause instanceof AccessDeniedException denied) {
        return "Permission denied for %s. Choose another place, or give this user the right to it."
            .formatted(denied.getFile());
      }
      if (cause instanceof FileAlreadyExistsException taken) {
        return "%s is a file, where a folder is needed. Choose another place."
            .formatted(taken.getFile());
      }
    }
    return Faults.root(chain.get(0)) + ". --verbose shows more.";
  }

  /** Kindred's own messages quote users' text, and so do the exceptions that wrap them. */
  private static boolean isFullDisk(List<Throwable> chain) {
    var phrases =
        Pattern.compile(
            "No space (left|available)|quota exceeded|File too large|valid local directory");
    return !(chain.get(chain.size() - 1) instanceof KindredException)
        && chain.stream()
            .anyMatch(cause -> phrases.matcher(String.valueOf(cause.getMessage())).find());
  }
}
