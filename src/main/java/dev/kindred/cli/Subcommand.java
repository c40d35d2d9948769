package dev.kindred.cli;

import java.io.IOException;

/** One of the {@code kindred} commands. picocli has set its options by the time it is run. */
interface Subcommand {
  void run(Session session) throws IOException;
}
