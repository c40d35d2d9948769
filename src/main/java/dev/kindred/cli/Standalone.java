package dev.kindred.cli;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;

/** The entry point of {@code bin/kindred} and of the standalone jar. */
public final class Standalone {
  private Standalone() {}

  public static void main(String[] args) {
    Console console = Console.ofProcess();
    if (!List.of(args).contains("--verbose")) {
      silenceLibraries();
    }
    // Hadoop's defaults take a while to parse, and only MapReduce jobs need them.
    System.exit(Kindred.execute(Session.ofProcess(new Configuration(false), console, true), args));
  }

  static void silenceLibraries() {
    LogManager.getLogManager().reset();
    Logger.getLogger("").setLevel(Level.OFF);
    System.setErr(new PrintStream(OutputStream.nullOutputStream())); // Crunch prints to it.
  }
}
