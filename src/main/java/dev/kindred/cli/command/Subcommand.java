package dev.kindred.cli.command;

import dev.kindred.cli.session.Session;
import java.io.IOException;

/** One of the {@code kindred} commands. picocli has set its options by the time it is run. */
public interface Subcommand {
  void run(Session session) throws IOException;
}
