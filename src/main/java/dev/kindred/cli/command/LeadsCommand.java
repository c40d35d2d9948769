package dev.kindred.cli.command;

import com.google.common.collect.Iterables;
import dev.kindred.cli.session.Computation;
import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Destination;
import dev.kindred.cli.session.OutputGuard;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.cli.text.LeadText;
import dev.kindred.cli.text.SummaryText;
import dev.kindred.cli.text.Wording;
import dev.kindred.io.fs.Place;
import dev.kindred.io.log.Logs;
import dev.kindred.io.part.PartFormat;
import dev.kindred.io.table.StoredResult;
import dev.kindred.io.table.Summary;
import dev.kindred.io.text.TextFormat;
import dev.kindred.lead.LeadFilter;
import dev.kindred.model.Count;
import dev.kindred.model.KindredException;
import dev.kindred.model.MatchOptions;
import dev.kindred.query.LeadList;
import dev.kindred.query.Queries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

@Command(
    description = {
      "List the accounts that are probably one person, with the reasons.",
      "",
      "It links users by IPs, devices, cookies, cards and phones, whichever the logs have. A pair's score is its"
          + " affinity: how much of both users' activity is on keys that few others have. Housemates look alike, so a"
          + " lead is not proof. INPUT can also be one stored result that has affinities.",
      ""
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  kindred leads logins.csv --banned bans.csv",
      "  kindred leads logs/ --known monday.csv -o tuesday.csv",
      "  kindred leads logs/ -o out            store them, for 'why', 'show', 'rings' and 'explore'",
      "  kindred leads out --limit 50"
    })
public final class LeadsCommand implements Subcommand {
  /** Of the options for reading and scoring, those that still mean something for a result. */
  private static final Set<String> FOR_RESULTS_TOO =
      Set.of(
          "--min-score",
          "--exclude-users",
          "--user-column",
          "--encoding",
          "--time-format",
          "--max-bad-rows");

  @Spec CommandSpec spec;

  @Option(
      names = "--banned",
      paramLabel = "FILE",
      description =
          "List only leads from these accounts to others: one id a line, or a table with a user column. If it has"
              + " a time column too, only accounts first seen after the ban are leads.")
  @Nullable String banned;

  @Option(
      names = "--known",
      paramLabel = "FILE",
      description =
          "Leave out the pairs in an earlier leads file, or in any table with user_id and other_id. Repeats.")
  List<String> known = new ArrayList<>();

  @Option(
      names = "--limit",
      paramLabel = "N",
      converter = Converters.Limit.class,
      description = "List the N strongest leads, or 'all'. Default: 1000.")
  int limit = 1000;

  @Mixin OutputArguments output;
  @Mixin ScoringArguments scoring;
  @Mixin InputArguments input;

  @Override
  public void run(Session session) throws IOException {
    PartFormat parts = output.partFormat();
    Place first = session.place(input.inputs.get(0));
    if (input.inputs.size() == 1 && StoredResult.isIn(first)) {
      listStored(first, session);
    } else {
      compute(parts, session);
    }
  }

  private void compute(PartFormat parts, Session session) throws IOException {
    input.preferAllKeys();
    Logs logs =
        output.name == null
            ? input.open(session, scoring.timeUse(true))
            : input.open(session, scoring.timeUse(true), session.place(output.name), guard());
    LeadFilter filter = filter(logs.cleaning(), session);
    MatchOptions options = scoring.options(filter.defaults(), logs, input, session);
    Destination destination = destination(session);
    Console console = session.console();
    if (destination != null && output.textFormat().isEmpty()) {
      var everybody = new Computation(logs, options, scoring.join);
      SummaryText.print(
          everybody.store(destination.draft(), destination.target(), parts, session), console);
      destination.commit();
      boolean filtered = banned != null || !known.isEmpty();
      console.say(
          "'kindred leads %s' lists its leads.%s"
              .formatted(
                  output.name,
                  filtered ? " Give --banned and --known again with that command." : ""));
    } else {
      StoredResult result =
          new Computation(logs, filter.rankingOnlyBanned(options), scoring.join).inScratch(session);
      SummaryText.print(result.summary(), console);
      list(new Queries(result), filter, options.minScore(), destination, session);
    }
  }

  private void listStored(Place folder, Session session) throws IOException {
    StoredResult result = StoredResult.open(folder);
    if (!result.hasAffinities()) {
      throw new KindredException(
          "%s has no affinities. Give 'kindred leads' the logs that it was made from."
              .formatted(folder));
    }
    checkOptionsForResult(folder, session.console());
    Summary summary = result.summary();
    SummaryText.warning(summary).ifPresent(session.console()::say);
    LeadFilter filter = filter(summary.cleaning(), session);
    double wanted = scoring.minScore == null ? filter.defaults().minScore() : scoring.minScore;
    var queries = new Queries(result);
    double lowest = LeadList.reachesAnyScore(queries, filter) ? 0 : summary.options().minScore();
    if (wanted < lowest) {
      String weaker =
          "%s holds no lead below %s. For weaker ones, make it again with --min-score %s."
              .formatted(folder, lowest, wanted);
      if (scoring.minScore != null) {
        throw new KindredException(weaker);
      }
      session.console().say(weaker);
    }
    if (summary.watchedUsers().isPresent()) {
      session.console().say("%s holds only the leads of its --only-users.".formatted(folder));
    }
    if (queries.hasTotals()) {
      int absent = filter.banned().size() - queries.totals(filter.banned()).size();
      if (absent > 0) {
        session
            .console()
            .say("%s lacks %s of --banned.".formatted(folder, Wording.count(absent, "id")));
      }
    }
    if (output.name != null) {
      OutputGuard.spareInputs(session.place(output.name), List.of(folder));
    }
    list(queries, filter, Math.max(wanted, lowest), destination(session), session);
  }

  /** A configuration file serves a whole job, so it may well hold options for reading logs. */
  private void checkOptionsForResult(Place folder, Console console) {
    if (output.textFormat().isEmpty()) {
      throw new UsageException(
          "%s is a stored result already. Give -o a .tsv, .csv or .jsonl file.".formatted(folder));
    }
    ParseResult given = spec.commandLine().getParseResult();
    for (CommandSpec mixin : spec.mixins().values()) {
      for (OptionSpec option :
          mixin.userObject() == output ? List.<OptionSpec>of() : mixin.options()) {
        String name = option.longestName();
        if (given.hasMatchedOption(name) && !FOR_RESULTS_TOO.contains(name)) {
          String problem =
              "%s is for logs, and cannot change the result %s.".formatted(name, folder);
          if (!given.hasMatchedOption("--config")) {
            throw new UsageException(problem + " Give it with the logs.");
          }
          console.say(problem);
        }
      }
    }
  }

  private void list(
      Queries queries,
      LeadFilter filter,
      double minScore,
      @Nullable Destination destination,
      Session session)
      throws IOException {
    Summary summary = queries.summary();
    long unread = summary.get(Count.TIMES_UNREAD);
    if (filter.hasBanTimes() && unread > input.maxBadRows) {
      throw new KindredException(
          "The logs have %s that could not be read, so accounts cannot be compared with the bans' times. Give --time-format, or --max-bad-rows %d to pass over them."
              .formatted(Wording.count(unread, "time"), unread));
    }
    Set<String> excluded = input.excludedUsers(summary.cleaning(), session);
    var leads = new LeadList(queries, filter, excluded, minScore, limit);
    if (!filter.banned().isEmpty() && !filter.hasBanTimes() && summary.firstLogin().isPresent()) {
      session
          .console()
          .say(
              "The ban list has no time column, such as banned_at, so older accounts are leads too.");
    }
    if (destination == null) {
      LeadText.print(leads, filter.hasBans(), summary, session.console());
      LeadText.summarise(leads, minScore, summary, session.console());
    } else {
      TextFormat format = output.textFormat().orElseThrow();
      destination.write(out -> LeadText.write(leads, format, out));
      LeadText.summarise(leads, minScore, summary, session.console());
      destination.commit();
    }
  }

  private LeadFilter filter(Map<String, String> cleaning, Session session) throws IOException {
    List<Map.Entry<String, String>> pairs = new ArrayList<>();
    for (String file : known) {
      pairs.addAll(input.pairs("--known", file, cleaning, session));
    }
    LeadFilter filter = LeadFilter.create().withKnown(pairs);
    return banned == null
        ? filter
        : filter.withBanned(input.bans("--banned", banned, cleaning, session));
  }

  /**
   * Replacing a file of known pairs would bring them all back on the day after. A new file may go
   * into a folder of them.
   */
  private @Nullable Destination destination(Session session) throws IOException {
    if (output.name == null) {
      return null;
    }
    Place target = session.place(output.name);
    for (String list : Iterables.concat(known, banned == null ? List.of() : List.of(banned))) {
      if (target.exists()) {
        OutputGuard.spareInputs(target, List.of(session.place(list)));
      }
    }
    return new Destination(target, guard(), session);
  }

  private OutputGuard guard() {
    return output.guard(LeadText::couldHaveWritten);
  }
}
