package dev.kindred.bench;

import java.util.Locale;
import java.util.logging.Level;
import java.util.logging.Logger;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The entry point of {@code bench/run}. */
@Command(
    name = "bench/run",
    description = "Time Kindred, and score its leads. Tables go to standard output, as Markdown.",
    subcommands = {
      CompareCommand.class,
      GrowthCommand.class,
      FeaturesCommand.class,
      JoinsCommand.class,
      QualityCommand.class,
      WorkloadCommand.class
    })
public final class Bench {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Bench() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    Logger.getLogger("").setLevel(Level.SEVERE); // The file writers chatter.
    System.exit(
        new CommandLine(new Bench())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(Peer.class, Peer::named)
            .registerConverter(Shape.class, Shape::named)
            .registerConverter(ShapeArgument.class, ShapeArgument::parse)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  System.err.println("bench: " + BenchException.describe(failure));
                  return 1;
                })
            .execute(args));
  }
}
