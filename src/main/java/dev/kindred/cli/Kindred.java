package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.cli.command.CatCommand;
import dev.kindred.cli.command.ExploreCommand;
import dev.kindred.cli.command.LeadsCommand;
import dev.kindred.cli.command.PlanCommand;
import dev.kindred.cli.command.ReportCommand;
import dev.kindred.cli.command.RingsCommand;
import dev.kindred.cli.command.RunCommand;
import dev.kindred.cli.command.ShowCommand;
import dev.kindred.cli.command.Subcommand;
import dev.kindred.cli.command.VisitsCommand;
import dev.kindred.cli.command.WhyCommand;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.model.Version;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
      "Reads login logs, and finds the accounts that share IP addresses, devices or cards. What it"
          + " finds is a lead, not proof."
    },
    commandListHeading = "%nCommands:%n",
    optionListHeading = "%nOptions:%n",
    footerHeading = "%nTo begin:%n",
    footer = {
      "  kindred leads logins.csv                     which accounts are probably one person?",
      "  kindred leads logins.csv --banned bans.csv   who is back after a ban?",
      "  kindred run logins.csv                       for every user, who shares the most IPs?",
      "  kindred leads logs/ -o out                   store a result, and then",
      "  kindred explore out                          look through it in a browser",
      "",
      "'kindred COMMAND --help' says more."
    })
final class Kindred {
  static final int FAILURE = 1;
  static final int WRONG_USAGE = 2;

  private static final String CONFIG = "--config";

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

  @Option(
      names = "--quiet",
      scope = ScopeType.INHERIT,
      order = 898,
      description = "Print only errors on standard error.")
  boolean quiet;

  @Option(
      names = CONFIG,
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      order = 897,
      description = "Take options from a properties file, such as top=100. The command line wins.")
  @Nullable String config;

  private Kindred() {}

  /** Returns the exit status. */
  static int execute(Session session, String... args) {
    var root = new Kindred();

    try {
      return root.parseAndRun(session, args);
    } catch (ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      String file = root.config == null ? "" : ", and the options in " + root.config;
      session.console().sayError("kindred: " + e.getMessage());
      UnmatchedArgumentException.printSuggestions(e, session.console().err());
      session.console().sayError("See '%s --help'%s.".formatted(command, file));
      return WRONG_USAGE;
    } catch (UsageException e) {
      session.console().sayError("kindred: " + e.getMessage());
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
    ParseResult all = line.parseArgs(withConfig(args));
    session.console().setQuiet(quiet);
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

  /** Returns the arguments, and any that {@code --config} adds. */
  private String[] withConfig(String[] args) throws IOException {
    if (Stream.of(args).noneMatch(arg -> arg.startsWith(CONFIG))) {
      return args;
    }
    // A first parse, which forgives errors: the file may hold an option that is required.
    var typed = new Kindred();
    CommandLine line = typed.commandLine(List.of(args));
    line.getCommandSpec().parser().collectErrors(true);
    line.getSubcommands().values().forEach(it -> it.getCommandSpec().parser().collectErrors(true));
    ParseResult parsed = line.parseArgs(args);
    return typed.config == null || !parsed.hasSubcommand()
        ? args
        : ConfigFile.read(typed.config).addTo(parsed).toArray(String[]::new);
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

  /** Returns a new parser that knows every command. */
  static CommandLine allCommands() {
    return new Kindred().commandLine(List.of());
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
    commands.put("completion", CompletionCommand::new);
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
