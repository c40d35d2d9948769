package dev.kindred.cli;

import picocli.CommandLine.Command;

@Command(
    description = "List the accounts that are probably one person, with the reasons.",
    hidden = true)
final class LeadsCommand implements Subcommand {
  @Override
  public void run(Session session) {
    throw new UsageException("This command is not built yet.");
  }
}
