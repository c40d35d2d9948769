package dev.kindred.cli.command;

import dev.kindred.cli.session.Session;
import dev.kindred.io.text.TextFormat;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Print a stored result.")
public final class CatCommand implements Subcommand {
  @Mixin ResultArgument result;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "tsv or jsonl for programs, or csv for spreadsheets. Default: tsv.")
  TextFormat format = TextFormat.TSV;

  @Override
  public void run(Session session) throws IOException {
    format.print(result.open(session), session.console().out(), session.console().outIsTerminal());
  }
}
