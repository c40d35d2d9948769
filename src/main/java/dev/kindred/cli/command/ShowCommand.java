package dev.kindred.cli.command;

import static dev.kindred.cli.text.Wording.count;
import static dev.kindred.cli.text.Wording.number;

import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.cli.text.KeyLookup;
import dev.kindred.cli.text.NothingFound;
import dev.kindred.cli.text.TextTable;
import dev.kindred.cli.text.UseText;
import dev.kindred.cli.text.Wording;
import dev.kindred.explain.CommonKey;
import dev.kindred.explain.Profile;
import dev.kindred.io.text.JsonLines;
import dev.kindred.io.text.Terminals;
import dev.kindred.model.Match;
import dev.kindred.model.Ranking;
import dev.kindred.query.EmptyAnswers;
import dev.kindred.query.Presence;
import dev.kindred.query.Queries;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show one user's matches or keys, or who shares a key.")
public final class ShowCommand implements Subcommand {
  @Mixin ResultArgument stored;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "USER",
      description = "An id. One that begins with - follows --.")
  @Nullable String user;

  @Option(
      names = "--keys",
      description = "List the keys that USER shares with anybody, in place of the matches.")
  boolean keys;

  @Option(
      names = {"--ip", "--key"},
      paramLabel = "KEY",
      description =
          "List the users of an address, of the shared IPs in a range, or of another key, such as a device.")
  @Nullable String key;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Override
  public void run(Session session) throws IOException {
    if (user != null && key == null && !keys) {
      Queries queries = stored.queries(session);
      showMatches(queries.storedId(user), queries, session.console());
    } else if (user != null && key == null) {
      keyLookup(session).showKeysOf(user);
    } else if (user == null && key != null && !keys) {
      keyLookup(session).showUsersOf(key);
    } else {
      throw new UsageException(
          "Give either a USER, with or without --keys, or one of --ip and --key.");
    }
  }

  private KeyLookup keyLookup(Session session) throws IOException {
    return new KeyLookup(
        stored.queriesWithEvidence(session), stored.folder, json, session.console());
  }

  private void showMatches(String id, Queries queries, Console console) throws IOException {
    Ranking ranking = queries.ranking(id).orElse(null);
    if (ranking == null) {
      reportNoMatch(id, queries, new NothingFound(queries, stored.folder, console));
    } else if (json) {
      console.printJson(JsonLines.line(ranking));
    } else {
      int hidden = ranking.getCandidates() - ranking.getMatches().size();
      String cut =
          hidden == 0
              ? ""
              : " --top kept %s and hid %s."
                  .formatted(number(ranking.getMatches().size()), number(hidden));
      console.print(
          "%s has %s.%s\n\n"
              .formatted(Terminals.escape(id), count(ranking.getCandidates(), "match"), cut));
      console.print(table(ranking, queries).toString());
    }
  }

  private void reportNoMatch(String id, Queries queries, NothingFound nothing) throws IOException {
    if (!nothing.reportIfAbsent(id)) {
      boolean known = queries.presence(id) == Presence.PRESENT;
      String key = queries.summary().keyNoun();
      int shared = queries.profile(id).keys().size();
      String reason =
          shared == 0
              ? "it shares no " + key
              : "it shares too little: --keys lists its " + count(shared, "shared " + key);
      nothing.report(
          (known ? "'%s' is a user in %s, and has no match." : "'%s' has no match in %s.")
              .formatted(id, stored.folder),
          EmptyAnswers.reasonsForNoMatch(
              known ? reason : "the logs have no such id, or " + reason, queries.summary()));
    }
  }

  private static TextTable table(Ranking ranking, Queries queries) throws IOException {
    List<String> others = ranking.getMatches().stream().map(Match::getUserId).toList();
    Profile user = queries.profile(ranking.getUserId());
    Map<String, Profile> profiles = queries.profiles(others);
    String key = queries.summary().keyNoun();
    boolean affinities = queries.result().hasAffinities();
    var text = new UseText(queries.summary());
    var table =
        new TextTable(
            "lrr"
                + (queries.result().hasScores() ? "r" : "-")
                + (queries.hasEvidence() ? "l" : "-"),
            List.of(
                "user",
                "shared " + Wording.plural(key),
                "users on rarest " + key,
                affinities ? "affinity" : "score",
                (affinities ? "strongest " : "rarest ") + key));
    for (Match match : ranking.getMatches()) {
      Profile other = Objects.requireNonNull(profiles.get(match.getUserId()));
      table.add(
          List.of(
              match.getUserId(),
              number(match.getSharedIps()),
              number(match.getRarestIpUsers()),
              String.format(Locale.ROOT, affinities ? "%.2f" : "%.4f", match.getScore()),
              queries.explainer().explain(user, other).keys().stream()
                  .filter(CommonKey::counts)
                  .findFirst()
                  .map(first -> text.name(first.key()))
                  .orElse("")));
    }
    return table;
  }
}
