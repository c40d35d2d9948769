package dev.kindred.cli.command;

import static dev.kindred.cli.text.Wording.count;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Destination;
import dev.kindred.cli.session.OutputGuard;
import dev.kindred.cli.session.Session;
import dev.kindred.cli.session.UsageException;
import dev.kindred.cli.text.RingFile;
import dev.kindred.cli.text.TextTable;
import dev.kindred.cli.text.Wording;
import dev.kindred.io.fs.Place;
import dev.kindred.io.table.StoredResult;
import dev.kindred.io.table.Summary;
import dev.kindred.model.Count;
import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.model.Ring;
import dev.kindred.query.Queries;
import dev.kindred.ring.Rings;
import dev.kindred.run.Runner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.crunch.Pipeline;
import org.apache.crunch.PipelineResult;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    description = {
      "List groups of users who are joined by strong matches, largest first.",
      "",
      "A ring's density is the share of its pairs that match: 1 if everybody matches everybody, and near 0 for a long chain.",
      ""
    })
public final class RingsCommand implements Subcommand {
  private static final int LISTED_USERS = 8;

  @Mixin ResultArgument stored;
  @Mixin RingArguments joining;

  @Option(names = "--json", description = "Print one JSON object a ring, with all of its users.")
  boolean json;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Write a .tsv, .csv or .jsonl file with one member a row, or a .graphml file for Gephi.")
  @Nullable String output;

  @Option(names = "--overwrite", description = "Replace an earlier file of rings.")
  boolean overwrite;

  @Override
  public void run(Session session) throws IOException {
    if (json && output != null) {
      throw new UsageException("Give either --json or -o.");
    }
    Queries queries = stored.queries(session);
    StoredResult result = queries.result();
    Rings rule = joining.rings(result);
    Console console = session.console();
    if (output == null) {
      List<Ring> rings = find(rule, result, session);
      print(rings, result, console);
      summarise(rings, rule, result.summary(), console);
      return;
    }
    var file = new RingFile(output);
    Place target = session.place(output);
    OutputGuard.spareInputs(target, List.of(session.place(stored.folder)));
    var destination =
        new Destination(target, new OutputGuard(overwrite, file::couldHaveWritten), session);
    List<Ring> rings = find(rule, result, session);
    destination.write(out -> file.write(rings, rule, queries, out));
    summarise(rings, rule, result.summary(), console);
    destination.commit();
  }

  /** Returns a result's rings, the largest first, and says what crowded keys left out of them. */
  private static List<Ring> find(Rings rule, StoredResult result, Session session)
      throws IOException {
    Runner runner = session.runner();
    Pipeline pipeline = runner.pipeline(result.bytes(), runner.prefersMemPipeline(result.bytes()));
    Iterable<Ring> found = rule.applyToParts(result.readParts(pipeline)).materialize();
    PipelineResult run = runner.run(pipeline, session.console().progress());
    long crowded =
        run.getStageResults().stream()
            .mapToLong(stage -> stage.getCounterValue(Rings.Counter.CROWDED_MATCHES))
            .sum();
    if (crowded > 0) {
      session
          .console()
          .say(
              "--max-ip-users %d left out %s whose rarest %s has more users than that."
                  .formatted(
                      rule.maxIpUsers(), count(crowded, "match"), result.summary().keyNoun()));
    }
    List<Ring> rings = new ArrayList<>();
    found.forEach(ring -> rings.add(Ring.newBuilder(ring).build())); // A reader reuses its record.
    rings.sort(Rings.LARGEST_FIRST);
    return rings;
  }

  private void print(List<Ring> rings, StoredResult result, Console console) throws IOException {
    var table = new TextTable("rrll", List.of("size", "density", "strongest match", "users"));
    Map<String, Double> affinities = strongestAffinities(rings, result);
    for (Ring ring : rings) {
      Double affinity = affinities.get(ring.getStrongestUser());
      if (json) {
        console.printJson(toJson(ring, affinity).toString());
      } else {
        table.add(toRow(ring, affinity, result.summary()));
      }
    }
    if (!json && !rings.isEmpty()) {
      console.print(table.toString());
    }
  }

  /** Looks up the affinity of each ring's strongest match, by that match's first user. */
  private static Map<String, Double> strongestAffinities(List<Ring> rings, StoredResult result)
      throws IOException {
    Map<String, String> partners = new HashMap<>();
    for (Ring ring : result.hasAffinities() ? rings : List.<Ring>of()) {
      partners.put(ring.getStrongestUser(), ring.getStrongestOther());
      partners.put(ring.getStrongestOther(), ring.getStrongestUser());
    }
    Map<String, Double> affinities = new HashMap<>();
    for (Ranking ranking : result.rankings(partners.keySet())) {
      for (Match match : ranking.getMatches()) {
        if (match.getUserId().equals(partners.get(ranking.getUserId()))) {
          // Under --top or --only-users, only one of the two may list the other.
          affinities.put(ranking.getUserId(), match.getScore());
          affinities.put(match.getUserId(), match.getScore());
        }
      }
    }
    return affinities;
  }

  private static void summarise(List<Ring> rings, Rings rule, Summary summary, Console console) {
    MatchOptions run = summary.options();
    if (rings.isEmpty()) {
      String hint =
          rule.minShared() > run.minShared()
              ? " --min-shared %d follows weaker ones too.".formatted(run.minShared())
              : "";
      console.say("No stored match is strong enough to make a ring." + hint);
    } else {
      long users = rings.stream().mapToLong(ring -> ring.getUsers().size()).sum();
      console.say("Found %s with %s.".formatted(count(rings.size(), "ring"), count(users, "user")));
    }
    if (rule.minScore().orElse(run.minScore()) < run.minScore()) {
      console.say(
          "The result holds no affinity below %s. For weaker ones, make it again with a lower --min-score."
              .formatted(run.minScore()));
    }
    if (summary.watchedUsers().isPresent()) {
      console.say(
          "The result holds only the matches of --only-users, so rings may be larger and denser than shown.");
    }
    if (!rings.isEmpty()
        && Rings.swallows(rings.get(0).getUsers().size(), summary.get(Count.USERS))) {
      console.say(
          "One ring holds most of the users, so it is probably several run together. Try %s."
              .formatted(
                  rule.minScore().isPresent()
                      ? "a higher --min-score"
                      : "--min-shared %d, or a lower --max-ip-users"
                          .formatted(rule.minShared() + 1L)));
    }
  }

  private static List<String> toRow(Ring ring, @Nullable Double affinity, Summary summary) {
    List<String> users = ring.getUsers();
    String more =
        users.size() > LISTED_USERS
            ? " and %s more".formatted(Wording.number(users.size() - LISTED_USERS))
            : "";
    String strength =
        affinity == null
            ? count(ring.getSharedIps(), summary.keyNoun())
            : "affinity " + Wording.score(affinity);
    return List.of(
        Wording.number(users.size()),
        String.format(Locale.ROOT, "%.2f", Rings.density(ring)),
        "%s and %s, %s".formatted(ring.getStrongestUser(), ring.getStrongestOther(), strength),
        String.join(", ", users.subList(0, Math.min(users.size(), LISTED_USERS))) + more);
  }

  private static ObjectNode toJson(Ring ring, @Nullable Double affinity) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("size", ring.getUsers().size()).put("density", Rings.density(ring));
    ObjectNode strongest =
        json.putObject("strongest")
            .put("user_id", ring.getStrongestUser())
            .put("other_id", ring.getStrongestOther())
            .put("shared_ips", ring.getSharedIps())
            .put("rarest_ip_users", ring.getRarestIpUsers());
    if (affinity != null) {
      strongest.put("score", affinity);
    }
    ring.getUsers().forEach(json.putArray("users")::add);
    return json;
  }
}
