package dev.kindred.cli;

import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Session;
import org.apache.hadoop.conf.Configuration;

/** The entry point of {@code bin/kindred} and of the standalone jar. */
public final class Standalone {
  private Standalone() {}

  public static void main(String[] args) {
    Console console = Console.ofProcess();
    if (!Noise.isWanted(args)) {
      Noise.muteAll();
    }
    // Hadoop's defaults take a while to parse, and only MapReduce jobs need them.
    System.exit(Kindred.execute(Session.ofProcess(new Configuration(false), console, true), args));
  }
}
