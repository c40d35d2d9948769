package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.model.Version;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the command line, runs the command, and turns the outcome into an exit status. */
@Command(
    name = "kindred",
    synopsisSubcommandLabel = "COMMAND",
    description = {
      "Reads login logs and lists, for each user, the users who share the most of that user's usual"
          + " IP addresses. A shared IP is a lead, not proof."
    },
    commandListHeading = "%nCommands:%n",
    optionListHeading = "%nOptions:%n",
    footerHeading = "%nTo begin:%n",
    footer = {
      "  kindred run logins.csv                     print every user's matches",
      "  kindred run logs/ -o out --evidence        store them, with the reasons",
      "  kindred show out USER                      look at one user",
      "  kindred report out -o report.html          look through it all",
      "",
      "'kindred COMMAND --help' says more."
    })
final class Kindred {
  static final int FAILURE = 1;
  static final int WRONG_USAGE = 2;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      order = 900,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--version",
      versionHelp = true,
      scope = ScopeType.INHERIT,
      order = 901,
      description = "Show the version.")
  boolean version;

  @Option(
      names = Noise.WANTED,
      scope = ScopeType.INHERIT,
      order = 902,
      description = "Show Hadoop's log, and stack traces.")
  boolean verbose;

  private Kindred() {}

  /** Returns the exit status. */
  static int execute(Session session, String... args) {
    var root = new Kindred();

    try {
      return root.parseAndRun(session, args);
    } catch (ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      session.console().say("kindred: " + e.getMessage());
      UnmatchedArgumentException.printSuggestions(e, session.console().err());
      session.console().say("See '%s --help'.".formatted(command));
      return WRONG_USAGE;
    } catch (UsageException e) {
      session.console().say("kindred: " + e.getMessage());
      return WRONG_USAGE;
    } catch (IOException | RuntimeException | Error e) { // Hadoop throws an Error for a full disk.
      return session.isClosed() ? FAILURE : Errors.report(e, root.verbose, session);
    } finally {
      session.close();
    }
  }

  private int parseAndRun(Session session, String[] args) throws IOException {
    checkDecoded(args);
    CommandLine line = commandLine(List.of(args));
    ParseResult all = line.parseArgs(args);
    ParseResult last = all.hasSubcommand() ? all.subcommand() : all;
    if (version) {
      session.console().print("kindred " + Version.get() + "\n");
    } else if (help) {
      var out = new PrintWriter(session.console().out(), true, UTF_8);
      last.commandSpec().commandLine().usage(out, CommandLine.Help.Ansi.OFF);
    } else if (last.commandSpec().userObject() instanceof Subcommand command) {
      List.of(all, last)
          .forEach(
              level ->
                  level
                      .matchedOptionValue("-D", Map.<String, String>of())
                      .forEach(session.conf()::set));
      command.run(session);
    } else {
      line.usage(session.console().err(), CommandLine.Help.Ansi.OFF);
      return WRONG_USAGE;
    }
    return 0;
  }

  /** Java decodes arguments by the locale, and takes ASCII where that is not installed. */
  private static void checkDecoded(String[] args) {
    String charset = System.getProperty("sun.jnu.encoding", "UTF-8");
    for (String arg : args) {
      if (arg.indexOf('\ufffd') >= 0 && !charset.equals("UTF-8")) {
        throw new UsageException(
            "'%s' is not %s, which is this locale's charset. Set LC_ALL=C.UTF-8."
                .formatted(arg, charset));
      }
    }
  }

  private CommandLine commandLine(List<String> args) {
    Map<String, Supplier<Subcommand>> commands = new LinkedHashMap<>();
    commands.put("run", RunCommand::new);
    commands.put("leads", LeadsCommand::new);
    commands.put("plan", PlanCommand::new);
    commands.put("visits", VisitsCommand::new);
    commands.put("cat", CatCommand::new);
    commands.put("show", ShowCommand::new);
    commands.put("why", WhyCommand::new);
    commands.put("rings", RingsCommand::new);
    commands.put("explore", ExploreCommand::new);
    commands.put("report", ReportCommand::new);
    // Reading every command's annotations would be a good part of a short run.
    if (!args.isEmpty() && (commands.containsKey(args.get(0)) || args.get(0).equals("--version"))) {
      commands.keySet().retainAll(List.of(args.get(0)));
    }
    var line = new CommandLine(this);
    line.getCommandSpec().addOption(hadoopSettings());
    commands.forEach(
        (name, command) -> {
          var sub = new CommandLine(command.get());
          sub.getCommandSpec().addOption(hadoopSettings());
          sub.getCommandSpec().usageMessage().sortOptions(false).abbreviateSynopsis(true);
          line.addSubcommand(name, sub);
        });
    return line.setExpandAtFiles(false) // An @ begins --exclude's file, and many an id.
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpLongOptionsMaxWidth(26)
        .setUsageHelpWidth(100);
  }

  private static OptionSpec hadoopSettings() {
    return OptionSpec.builder("-D")
        .paramLabel("KEY=VALUE")
        .type(Map.class)
        .auxiliaryTypes(String.class, String.class)
        .order(899)
        .description("Set a Hadoop property.")
        .build();
  }
}
