package dev.kindred.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.io.table.Evidence;
import dev.kindred.io.table.Evidence.Common;
import dev.kindred.io.table.Evidence.Use;
import dev.kindred.io.table.StoredResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Show the IPs that two users share, and when each used them.",
      "It needs a run with --evidence."
    })
final class WhyCommand implements Subcommand {
  @Mixin ResultArgument stored;

  @Parameters(
      index = "1",
      paramLabel = "USER",
      description = "An id. One that begins with - follows --.")
  String typedUser;

  @Parameters(index = "2", paramLabel = "OTHER", description = "Another id.")
  String typedOther;

  @Option(names = "--json", description = "Print one JSON object an IP.")
  boolean json;

  @Override
  public void run(Session session) throws IOException {
    StoredResult result = stored.open(session);
    Evidence evidence = stored.evidence(result);
    String user = ResultArgument.storedId(typedUser, result);
    String other = ResultArgument.storedId(typedOther, result);
    if (user.equals(other)) {
      throw new UsageException("Give two different users.");
    }
    Map<String, List<Use>> uses = evidence.usesOf(List.of(user, other));
    List<Common> common = evidence.common(user, other, uses);
    Console console = session.console();
    if (common.isEmpty()) {
      String unknown = uses.containsKey(user) ? other : user;
      String reason =
          uses.containsKey(unknown)
              ? "they never used the same IP"
              : "the logs have no id '%s', or it shares no IP with anybody".formatted(unknown);
      EmptyAnswers.explainNoIp(
          "'%s' and '%s' share no IP in %s.".formatted(user, other, stored.folder),
          reason,
          result.summary(),
          console);
    } else if (json) {
      for (Common ip : common) {
        console.printJson(toJson(ip, user, other).toString());
      }
    } else {
      var table = new TextTable("lrlll", List.of("IP", "users", user, other));
      for (Common ip : common) {
        String note = ip.counts() ? "" : "not counted: further apart than --max-gap";
        table.add(
            List.of(
                ip.one().ip(),
                Wording.number(ip.one().ipUsers()),
                UseText.describe(ip.one()),
                UseText.describe(ip.other()),
                note));
      }
      console.print(table.toString());
    }
  }

  private static ObjectNode toJson(Common ip, String user, String other) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("ip", ip.one().ip()).put("users", ip.one().ipUsers()).put("counts", ip.counts());
    UseText.put(user, ip.one(), json.putObject("user"));
    UseText.put(other, ip.other(), json.putObject("other"));
    return json;
  }
}
