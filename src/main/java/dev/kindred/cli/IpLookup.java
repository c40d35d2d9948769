package dev.kindred.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.address.AddressRange;
import dev.kindred.explain.Key;
import dev.kindred.explain.KeyUse;
import dev.kindred.io.table.Evidence.Use;
import dev.kindred.query.KeyUsers;
import dev.kindred.query.Queries;
import java.io.IOException;
import java.util.List;

/** Answers {@code show --ip}. */
record IpLookup(Queries queries, Console console) {
  void show(String wanted, boolean json) throws IOException {
    if (queries.summary().kinds().columns().isEmpty()) {
      UsageException.check("--ip", () -> AddressRange.parse(wanted));
    }
    List<KeyUsers> keys = queries.usersOfKeys(wanted, Integer.MAX_VALUE, Integer.MAX_VALUE);
    if (keys.isEmpty()) {
      EmptyAnswers.explainNoIp(
          "No shared IP is in %s.".formatted(wanted),
          "nobody used it, or only one user did",
          queries.summary(),
          console);
      return;
    }
    var table = new TextTable("lrll", List.of("IP", "users", "user", "use"));
    for (KeyUsers found : keys) {
      Key key = found.key();
      ObjectNode object =
          JsonNodeFactory.instance.objectNode().put("ip", key.text()).put("users", key.users());
      ArrayNode visits = object.putArray("visits");
      for (KeyUse its : found.uses()) {
        Use use = new Use(key.text(), key.users(), its.logins(), its.first(), its.last());
        UseText.put(its.user(), use, visits.addObject());
        table.add(
            List.of(key.text(), Wording.number(key.users()), its.user(), UseText.describe(use)));
      }
      if (json) {
        console.printJson(object.toString());
      }
    }
    if (!json) {
      console.print(table.toString());
    }
    console.say("This covers only shared IPs, and only the users for whom they are frequent.");
  }
}
