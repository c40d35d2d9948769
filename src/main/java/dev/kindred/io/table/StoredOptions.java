package dev.kindred.io.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import java.time.Duration;
import java.util.Map;

/** {@link MatchOptions} as a summary holds them: under their names on the command line. */
final class StoredOptions {
  static final String ONLY_USERS = "only-users";
  static final String WEIGHT = "weight";

  private StoredOptions() {}

  /** Of a list of users to rank, only its size is stored. */
  static void write(MatchOptions options, ObjectNode json) {
    putLimit(json, "frequent-ips", options.frequentIps());
    putLimit(json, "max-ip-users", options.maxIpUsers());
    json.put("min-shared", options.minShared());
    putLimit(json, "top", options.top());
    json.put("rank", options.rank().toString());
    if (options.rank() == Rank.AFFINITY) {
      json.put("min-score", options.minScore());
      options.weights().forEach(json.putObject(WEIGHT)::put);
    }
    options.maxGap().ifPresent(gap -> json.put("max-gap", gap.toSeconds() + "s"));
    options.onlyUsers().ifPresent(users -> json.put(ONLY_USERS, users.size()));
    json.put("evidence", options.evidence());
  }

  /** An option that is absent, as all are in a visits table, has its default. */
  static MatchOptions read(JsonNode json) {
    MatchOptions options = MatchOptions.create();
    for (Map.Entry<String, JsonNode> option : json.properties()) {
      JsonNode value = option.getValue();
      options =
          switch (option.getKey()) {
            case "frequent-ips" -> options.withFrequentIps(value.asInt(MatchOptions.ALL));
            case "max-ip-users" -> options.withMaxIpUsers(value.asInt(MatchOptions.ALL));
            case "min-shared" -> options.withMinShared(value.asInt());
            case "top" -> options.withTop(value.asInt(MatchOptions.ALL));
            case "rank" -> options.withRank(Summary.constant(Rank.class, value));
            case "min-score" -> options.withMinScore(value.asDouble());
            case "max-gap" -> options.withMaxGap(Duration.parse("PT" + value.asText()));
            case "evidence" -> options.withEvidence(value.asBoolean());
            default -> options;
          };
    }
    for (Map.Entry<String, JsonNode> weight : json.path(WEIGHT).properties()) {
      options = options.withWeight(weight.getKey(), weight.getValue().asDouble());
    }
    return options;
  }

  private static void putLimit(ObjectNode json, String name, int limit) {
    if (limit == MatchOptions.ALL) {
      json.put(name, "all");
    } else {
      json.put(name, limit);
    }
  }
}
