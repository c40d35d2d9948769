package dev.kindred.cli.command;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.cli.text.NothingFound;
import dev.kindred.cli.text.TextTable;
import dev.kindred.cli.text.UseText;
import dev.kindred.cli.text.Wording;
import dev.kindred.explain.CommonKey;
import dev.kindred.explain.Explanation;
import dev.kindred.explain.Profile;
import dev.kindred.explain.Totals;
import dev.kindred.io.table.Summary;
import dev.kindred.io.text.Terminals;
import dev.kindred.model.MatchOptions;
import dev.kindred.query.EmptyAnswers;
import dev.kindred.query.Presence;
import dev.kindred.query.Queries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Show the keys that two users share, how each used them, and what each adds to an affinity.",
      "It needs a result of 'leads', or of a run with --evidence."
    })
public final class WhyCommand implements Subcommand {
  @Mixin ResultArgument stored;

  @Parameters(
      index = "1",
      paramLabel = "USER",
      description = "An id. One that begins with - follows --.")
  String typedUser;

  @Parameters(index = "2", paramLabel = "OTHER", description = "Another id.")
  String typedOther;

  @Option(names = "--json", description = "Print one JSON object a key.")
  boolean json;

  @Override
  public void run(Session session) throws IOException {
    Queries queries = stored.queriesWithEvidence(session);
    String user = queries.storedId(typedUser);
    String other = queries.storedId(typedOther);
    if (user.equals(other)) {
      throw new UsageException("Give two different users.");
    }
    Explanation pair = queries.explain(user, other);
    Console console = session.console();
    if (pair.keys().isEmpty()) {
      reportNoKey(pair, queries, new NothingFound(queries, stored.folder, console));
    } else if (json) {
      for (CommonKey key : pair.keys()) {
        console.printJson(toJson(key, pair, queries).toString());
      }
    } else {
      print(pair, queries, console);
    }
  }

  private void reportNoKey(Explanation pair, Queries queries, NothingFound nothing)
      throws IOException {
    String key = queries.summary().keyNoun();
    String reason = "they never used the same " + key;
    for (Profile side : List.of(pair.one(), pair.other())) {
      if (nothing.reportIfAbsent(side.user())) {
        return;
      }
      if (queries.presence(side.user()) == Presence.UNKNOWN) {
        reason =
            "the logs have no id '%s', or it shares no %s with anybody".formatted(side.user(), key);
      }
    }
    nothing.report(
        "'%s' and '%s' share no %s in %s."
            .formatted(pair.one().user(), pair.other().user(), key, stored.folder),
        EmptyAnswers.reasonsForNoKey(reason, queries.summary()));
  }

  private static void print(Explanation pair, Queries queries, Console console) throws IOException {
    Summary summary = queries.summary();
    boolean affinity = queries.result().hasAffinities();
    List<String> lines = new ArrayList<>();
    if (affinity) {
      lines.addAll(List.of(verdict(pair, summary.options()), ""));
    }
    lines.addAll(table(pair, summary, affinity).toString().lines().toList());
    Totals one = pair.one().totals();
    Totals other = pair.other().totals();
    if (one != null && other != null) {
      lines.add("");
      lines.add(UseText.describe(pair.one().user(), one));
      lines.add(UseText.describe(pair.other().user(), other));
    }
    for (String line : lines) {
      console.print(Terminals.escape(line) + "\n");
    }
    if (affinity) {
      console.say(
          "A key adds more the fewer users it has, and the larger its share of both sides' logins.");
    }
    int kept = summary.options().frequentIps();
    if (kept != MatchOptions.ALL) {
      console.say(
          "Each %s's users are those who kept it among their %d most used. Others may have used it too."
              .formatted(summary.keyNoun(), kept));
    }
  }

  private static String verdict(Explanation pair, MatchOptions options) {
    return "%s and %s have an affinity of %s%s."
        .formatted(
            pair.one().user(),
            pair.other().user(),
            Wording.score(pair.affinity()),
            pair.affinity() < options.minScore()
                ? ", which is below --min-score " + options.minScore()
                : "");
  }

  private static TextTable table(Explanation pair, Summary summary, boolean affinity) {
    var text = new UseText(summary);
    var table =
        new TextTable(
            affinity ? "lrrlll" : "lr-lll",
            List.of(summary.keyNoun(), "users", "adds", pair.one().user(), pair.other().user()));
    for (CommonKey common : pair.keys()) {
      table.add(
          List.of(
              text.name(common.key()),
              Wording.number(common.key().users()),
              Wording.score(common.adds()),
              UseText.describe(common.one(), pair.one()),
              UseText.describe(common.other(), pair.other()),
              common.counts() ? "" : "not counted: further apart than --max-gap"));
    }
    return table;
  }

  private static ObjectNode toJson(CommonKey common, Explanation pair, Queries queries) {
    ObjectNode json = new UseText(queries.summary()).toJson(common.key());
    json.put("counts", common.counts());
    if (queries.result().hasAffinities()) {
      json.put("adds", common.adds());
    }
    UseText.put(common.one(), pair.one(), json.putObject("user"));
    UseText.put(common.other(), pair.other(), json.putObject("other"));
    return json;
  }
}
