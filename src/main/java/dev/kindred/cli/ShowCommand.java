package dev.kindred.cli;

import static dev.kindred.cli.Wording.count;
import static dev.kindred.cli.Wording.number;

import dev.kindred.io.table.Evidence;
import dev.kindred.io.table.Evidence.Common;
import dev.kindred.io.table.Evidence.Use;
import dev.kindred.io.table.StoredResult;
import dev.kindred.io.text.JsonLines;
import dev.kindred.io.text.Terminals;
import dev.kindred.model.Match;
import dev.kindred.model.Ranking;
import dev.kindred.query.Queries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Show one user's matches, or who shares an IP.")
final class ShowCommand implements Subcommand {
  @Mixin ResultArgument stored;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "USER",
      description = "An id. One that begins with - follows --.")
  @Nullable String user;

  @Option(
      names = "--ip",
      paramLabel = "ADDRESS_OR_RANGE",
      description = "List the users of the shared IPs in this range. Needs a run with --evidence.")
  @Nullable String ip;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Override
  public void run(Session session) throws IOException {
    if (user != null && ip == null) {
      StoredResult result = stored.open(session);
      showUser(ResultArgument.storedId(user, result), result, session.console());
    } else if (user == null && ip != null) {
      StoredResult result = stored.open(session);
      stored.evidence(result);
      new IpLookup(new Queries(result), session.console()).show(ip, json);
    } else {
      throw new UsageException("Give either a USER or --ip.");
    }
  }

  private void showUser(String id, StoredResult result, Console console) throws IOException {
    Optional<Ranking> found = result.ranking(id);
    if (found.isEmpty()) {
      String watched =
          result.summary().option("only-users").isPresent()
              ? ", or it is not among --only-users"
              : "";
      EmptyAnswers.explainNoMatch(
          "'%s' has no match in %s.".formatted(id, stored.folder),
          "the logs have no such id, or it shares no IP" + watched,
          result.summary(),
          console);
    } else if (json) {
      console.printJson(JsonLines.line(found.get()));
    } else {
      Ranking ranking = found.get();
      int hidden = ranking.getCandidates() - ranking.getMatches().size();
      String cut =
          hidden == 0
              ? ""
              : " --top kept %s and hid %s."
                  .formatted(number(ranking.getMatches().size()), number(hidden));
      console.print(
          "%s has %s.%s\n\n"
              .formatted(Terminals.escape(id), count(ranking.getCandidates(), "match"), cut));
      console.print(table(ranking, result).toString());
    }
  }

  private static TextTable table(Ranking ranking, StoredResult result) throws IOException {
    Evidence evidence = result.evidence().orElse(null);
    List<String> users = new ArrayList<>(List.of(ranking.getUserId()));
    ranking.getMatches().forEach(match -> users.add(match.getUserId()));
    Map<String, List<Use>> uses = evidence == null ? Map.of() : evidence.usesOf(users);

    List<String> header = new ArrayList<>(List.of("user", "shared IPs", "users on rarest IP"));
    header.addAll(result.hasScores() ? List.of("score") : List.of());
    header.addAll(evidence == null ? List.of() : List.of("rarest IP"));
    var table = new TextTable(result.hasScores() ? "lrrrl" : "lrrl", header);
    for (Match match : ranking.getMatches()) {
      List<String> row =
          new ArrayList<>(
              List.of(
                  match.getUserId(),
                  number(match.getSharedIps()),
                  number(match.getRarestIpUsers())));
      if (result.hasScores()) {
        row.add(String.format(Locale.ROOT, "%.4f", match.getScore()));
      }
      if (evidence != null) {
        evidence.common(ranking.getUserId(), match.getUserId(), uses).stream()
            .filter(Common::counts)
            .findFirst()
            .ifPresent(rarest -> row.add(rarest.one().ip()));
      }
      table.add(row);
    }
    return table;
  }
}
