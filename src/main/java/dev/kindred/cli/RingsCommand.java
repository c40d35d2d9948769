package dev.kindred.cli;

import static dev.kindred.cli.Wording.count;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.io.table.StoredResult;
import dev.kindred.model.Count;
import dev.kindred.model.Ring;
import dev.kindred.ring.Rings;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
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
final class RingsCommand implements Subcommand {
  private static final int LISTED_USERS = 8;

  @Mixin ResultArgument stored;
  @Mixin RingArguments joining;

  @Option(names = "--json", description = "Print one JSON object a ring, with all of its users.")
  boolean json;

  @Override
  public void run(Session session) throws IOException {
    StoredResult result = stored.open(session);
    List<Ring> rings = joining.find(result, session);
    Console console = session.console();
    if (rings.isEmpty()) {
      int weakest = Integer.parseInt(result.summary().option("min-shared").orElseThrow());
      String hint =
          joining.minShared > weakest
              ? " --min-shared %d follows weaker ones too.".formatted(weakest)
              : "";
      console.say("No stored match is strong enough to make a ring." + hint);
      return;
    }
    if (json) {
      for (Ring ring : rings) {
        console.printJson(toJson(ring).toString());
      }
    } else {
      console.print(table(rings).toString());
    }
    long inRings = rings.stream().mapToLong(ring -> ring.getUsers().size()).sum();
    console.say("Found %s with %s.".formatted(count(rings.size(), "ring"), count(inRings, "user")));
    if (result.summary().option("only-users").isPresent()) {
      console.say(
          "The result holds only the matches of --only-users, so rings may be larger and denser than shown.");
    }
    if (Rings.swallows(rings.get(0), result.summary().get(Count.USERS))) {
      console.say(
          "One ring holds most of the users, so busy IPs have probably run rings together. Try --min-shared %d, or a --max-ip-users."
              .formatted(joining.minShared + 1L));
    }
  }

  private static TextTable table(List<Ring> rings) {
    var table = new TextTable("rrll", List.of("size", "density", "strongest match", "users"));
    for (Ring ring : rings) {
      List<String> users = ring.getUsers();
      String more =
          users.size() > LISTED_USERS
              ? " and %s more".formatted(Wording.number(users.size() - LISTED_USERS))
              : "";
      table.add(
          List.of(
              Wording.number(users.size()),
              String.format(Locale.ROOT, "%.2f", Rings.density(ring)),
              "%s and %s, %s"
                  .formatted(
                      ring.getStrongestUser(),
                      ring.getStrongestOther(),
                      count(ring.getSharedIps(), "IP")),
              String.join(", ", users.subList(0, Math.min(users.size(), LISTED_USERS))) + more));
    }
    return table;
  }

  private static ObjectNode toJson(Ring ring) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("size", ring.getUsers().size()).put("density", Rings.density(ring));
    json.putObject("strongest")
        .put("user_id", ring.getStrongestUser())
        .put("other_id", ring.getStrongestOther())
        .put("shared_ips", ring.getSharedIps())
        .put("rarest_ip_users", ring.getRarestIpUsers());
    ring.getUsers().forEach(json.putArray("users")::add);
    return json;
  }
}
