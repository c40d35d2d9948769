package dev.kindred.cli.command;

import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.explore.Explorer;
import dev.kindred.explore.Server;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "Look through a result in a browser.",
      "",
      "It prints an address on this machine with a secret in it, and serves until Ctrl-C. Every user, pair, key and ring has a page.",
      ""
    })
public final class ExploreCommand implements Subcommand {
  private static final int LAST_PORT = 65_535;

  @Mixin PageArguments pages;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The port on 127.0.0.1. Default: any that is free.")
  int port;

  @Override
  public void run(Session session) throws IOException {
    if (port < 0 || port > LAST_PORT) {
      throw new UsageException("--port must be from 1 to 65535, not %d.".formatted(port));
    }
    var explorer = new Explorer(pages.open(session));
    Server server = session.hold(() -> new Server(explorer, port));
    session.console().print(server.address() + "\n");
    session.console().out().flush();
    session.console().say("Open that address in a browser, and keep it to yourself. Ctrl-C stops.");
    server.awaitClose();
  }
}
