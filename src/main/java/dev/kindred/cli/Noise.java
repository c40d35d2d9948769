package dev.kindred.cli;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;

/** Keeps what the libraries print off the terminal. It acts before the options are parsed. */
final class Noise {
  /** The option that lets it through. */
  static final String WANTED = "--verbose";

  private Noise() {}

  static boolean isWanted(String[] args) {
    return List.of(args).contains(WANTED);
  }

  /** Crunch prints to {@code System.err}. A logger that has the stream already keeps it. */
  static void muteStandardError() {
    System.setErr(new PrintStream(OutputStream.nullOutputStream()));
  }

  /** Also turns off the standalone jar's logging. */
  static void muteAll() {
    LogManager.getLogManager().reset();
    Logger.getLogger("").setLevel(Level.OFF);
    muteStandardError();
  }
}
