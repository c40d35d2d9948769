package dev.kindred.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.address.AddressRange;
import dev.kindred.address.AddressRules;
import dev.kindred.address.Keys;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.io.log.CleaningRecord;
import dev.kindred.io.log.Ids;
import dev.kindred.io.table.Evidence;
import dev.kindred.io.table.Evidence.Crowd;
import dev.kindred.io.table.Evidence.Use;
import dev.kindred.io.table.StoredResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Answers {@code show --ip}. */
record IpLookup(StoredResult result, Evidence evidence, Console console) {
  void show(String wanted, boolean json) throws IOException {
    List<Crowd> crowds = find(wanted);
    if (crowds.isEmpty()) {
      EmptyAnswers.explainNoIp(
          "No shared IP is in %s.".formatted(wanted),
          "nobody used it, or only one user did",
          result.summary(),
          console);
      return;
    }
    Map<String, List<Use>> uses =
        evidence.usesOf(crowds.stream().flatMap(crowd -> crowd.users().stream()).toList());
    var table = new TextTable("lrll", List.of("IP", "users", "user", "use"));
    for (Crowd crowd : crowds) {
      ObjectNode object =
          JsonNodeFactory.instance
              .objectNode()
              .put("ip", crowd.ip())
              .put("users", crowd.users().size());
      ArrayNode visits = object.putArray("visits");
      String users = Wording.number(crowd.users().size());
      for (String user : crowd.users()) {
        Use use =
            uses.getOrDefault(user, List.of()).stream()
                .filter(its -> its.ip().equals(crowd.ip()))
                .findFirst()
                .orElseThrow();
        if (json) {
          UseText.put(user, use, visits.addObject());
        } else {
          table.add(List.of(crowd.ip(), users, user, UseText.describe(use)));
        }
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

  private List<Crowd> find(String wanted) throws IOException {
    AddressRules rules = CleaningRecord.addressRules(result.summary().cleaning());
    if (rules.isOpaque()) {
      var key = new Bytes();
      Keys.putOpaque(1, Slice.of(Ids.clean(wanted, false)), key);
      byte[] only = key.view(0, new Slice()).copy();
      return evidence.between(only, only);
    }
    AddressRange range = UsageException.check("--ip", () -> AddressRange.parse(wanted));
    return evidence.between(range.firstKey(rules), range.lastKey(rules));
  }
}
