package dev.kindred.cli;

import picocli.CommandLine.Command;

@Command(description = "Look through a result in a browser.", hidden = true)
final class ExploreCommand implements Subcommand {
  @Override
  public void run(Session session) {
    throw new UsageException("This command is not built yet.");
  }
}
