package dev.kindred.cli;

import dev.kindred.cli.command.Subcommand;
import dev.kindred.cli.session.Session;
import java.io.IOException;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

/** Prints picocli's completion script, which works in both shells. */
@Command(
    name = "completion",
    description = "Print a script that completes commands and options in bash and zsh.",
    footer = "%nTo use it: source <(kindred completion)")
final class CompletionCommand implements Subcommand {
  @Override
  public void run(Session session) throws IOException {
    String script = AutoComplete.bash("kindred", Kindred.allCommands());
    // Paths are strings here, since they may be on HDFS, so picocli would offer no files for them.
    session.console().print(script.replace("compopt +o default", "compopt -o default"));
  }
}
