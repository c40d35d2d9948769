package dev.kindred.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Utf8;
import dev.kindred.io.table.Evidence;
import dev.kindred.io.table.Evidence.Common;
import dev.kindred.io.table.Evidence.Use;
import dev.kindred.io.table.StoredResult;
import dev.kindred.model.Count;
import dev.kindred.model.Labels;
import dev.kindred.model.LeftOut;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ring;
import dev.kindred.ring.Rings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses what a report shows, as JSON. Each list has a limit, and a budget of bytes. */
final class ReportData {
  private static final int PAIRS = 1000;
  private static final int IPS_PER_PAIR = 30;
  private static final int RINGS = 300;
  private static final int USERS_PER_RING = 60;
  private static final int IPS_PER_RING = 60;
  private static final int MATCHES_PER_RING = 200;
  private static final int LARGE_BUDGET = 3_500_000;
  private static final int SMALL_BUDGET = 300_000;

  private final StoredResult result;
  private final List<Ring> rings;
  private final List<List<String>> drawnUsers = new ArrayList<>();
  private final Rings joining;
  private final MatchScan scan;
  private final @Nullable Evidence evidence;
  private final Map<String, List<Use>> uses;

  ReportData(StoredResult result, Rings joining, List<Ring> rings) throws IOException {
    this.result = result;
    this.rings = rings;
    this.joining = joining;
    var drawn = new DrawnUsers(result, joining, USERS_PER_RING);
    for (Ring ring : rings.subList(0, Math.min(rings.size(), RINGS))) {
      drawnUsers.add(drawn.of(ring));
    }
    scan = new MatchScan(joining, drawnUsers, PAIRS, MATCHES_PER_RING);
    result.forEach(scan::add);
    evidence = result.evidence().orElse(null);
    Set<String> shown = new HashSet<>();
    drawnUsers.forEach(shown::addAll);
    scan.strongest().forEach(pair -> shown.addAll(List.of(pair.user(), pair.other())));
    uses = evidence == null ? Map.of() : evidence.usesOf(shown);
  }

  /** Returns JSON that can stand in a script element. */
  String toJson() {
    JsonNode summary = result.summary().json();
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ObjectNode counts = json.putObject("counts");
    Stream.of(Count.values())
        .forEach(count -> counts.put(Labels.field(count), result.summary().get(count)));
    json.set("options", summary.path("options"));
    json.set("usersPerIp", summary.path("users_per_ip"));
    json.put("scored", result.hasScores()).put("allRings", rings.size());
    json.put("usersInRings", rings.stream().mapToLong(ring -> ring.getUsers().size()).sum());
    json.put("ringMinShared", joining.minShared());
    if (joining.maxIpUsers() != MatchOptions.ALL) {
      json.put("ringMaxIpUsers", joining.maxIpUsers());
    }
    json.put(
        "swallowed",
        !rings.isEmpty()
            && Rings.swallows(rings.get(0).getUsers().size(), result.summary().get(Count.USERS)));
    ArrayNode leftOut = json.putArray("leftOut");
    for (LeftOut reason : LeftOut.values()) {
      ObjectNode its = summary.path("rows_left_out").path(Labels.field(reason)).deepCopy();
      leftOut.add(its.put("reason", reason.phrase()));
    }
    Stream<JsonNode> cleaning =
        result.summary().cleaning().entrySet().stream()
            .map(option -> json.arrayNode().add(option.getKey()).add(shorten(option.getValue())));
    fill(json.putArray("cleaning"), cleaning, SMALL_BUDGET);
    json.put("allInputs", summary.path("inputs").size());
    fill(json.putArray("inputs"), summary.path("inputs").valueStream(), SMALL_BUDGET);
    fill(json.putArray("busiestIps"), summary.path("busiest_ips").valueStream(), SMALL_BUDGET);
    fill(json.putArray("pairs"), scan.strongest().stream().map(this::pair), LARGE_BUDGET);
    json.put(
        "pairsCut",
        json.get("pairs").size() < scan.strongest().size() || scan.strongest().size() == PAIRS);
    fill(
        json.putArray("rings"),
        IntStream.range(0, drawnUsers.size()).mapToObj(this::ring),
        LARGE_BUDGET);
    return spell(json);
  }

  /** In JSON a less-than sign stands only inside strings, where this cannot end an element. */
  private static String spell(JsonNode json) {
    return json.toString().replace("<", "\\u003c");
  }

  /** Adds items for as long as they fit, as the page will spell them. */
  private static void fill(ArrayNode array, Stream<JsonNode> items, int budget) {
    long left = budget;
    for (var next = items.iterator(); next.hasNext(); ) {
      JsonNode item = next.next();
      left -= Utf8.encodedLength(spell(item)) + 1;
      if (left < 0) {
        return;
      }
      array.add(item);
    }
  }

  private JsonNode pair(Pair pair) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("user", pair.user()).put("other", pair.other()).put("score", pair.score());
    json.put("shared", pair.sharedIps()).put("rarest", pair.rarestIpUsers());
    if (evidence != null) {
      ArrayNode ips = json.putArray("ips");
      evidence.common(pair.user(), pair.other(), uses).stream()
          .filter(Common::counts)
          .limit(IPS_PER_PAIR)
          .forEach(
              ip -> {
                ObjectNode its =
                    ips.addObject().put("ip", ip.one().ip()).put("users", ip.one().ipUsers());
                putUse(ip.one(), its.putArray("user"));
                putUse(ip.other(), its.putArray("other"));
              });
    }
    return json;
  }

  private JsonNode ring(int number) {
    Ring ring = rings.get(number);
    List<String> users = drawnUsers.get(number);
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("size", ring.getUsers().size())
        .put("density", Rings.density(ring))
        .put("shared", ring.getSharedIps());
    json.putArray("strongest").add(ring.getStrongestUser()).add(ring.getStrongestOther());
    users.forEach(json.putArray("users")::add);
    ArrayNode matches = json.putArray("matches");
    for (Pair pair : scan.inRing(number)) {
      matches
          .addArray()
          .add(users.indexOf(pair.user()))
          .add(users.indexOf(pair.other()))
          .add(pair.sharedIps());
    }
    json.put("matchesCut", matches.size() == MATCHES_PER_RING);
    List<RingIp> ips = sharedInside(users);
    json.put("allIps", ips.size());
    ArrayNode drawnIps = json.putArray("ips");
    for (RingIp ip : ips.subList(0, Math.min(ips.size(), IPS_PER_RING))) {
      ip.members.forEach(
          drawnIps.addObject().put("ip", ip.ip).put("users", ip.allUsers).putArray("members")::add);
    }
    return json;
  }

  /** Returns the IPs that join some of these users, the rarest first. */
  private List<RingIp> sharedInside(List<String> users) {
    Map<String, Map<Integer, Use>> byIp = new LinkedHashMap<>();
    for (int i = 0; i < users.size(); i++) {
      for (Use use : uses.getOrDefault(users.get(i), List.of())) {
        byIp.computeIfAbsent(use.ip(), unused -> new TreeMap<>()).put(i, use);
      }
    }
    return byIp.values().stream()
        .map(this::joined)
        .filter(ip -> !ip.members.isEmpty())
        .sorted(Comparator.comparingDouble(ip -> (double) ip.allUsers / ip.members.size()))
        .toList();
  }

  /** Takes some users' uses of one IP, and keeps the users for whom it counts with another. */
  private RingIp joined(Map<Integer, Use> byUser) {
    Evidence judge = Objects.requireNonNull(evidence);
    List<Integer> members = new ArrayList<>();
    byUser.forEach(
        (user, use) -> {
          // Each use counts with itself.
          if (byUser.values().stream().filter(other -> judge.counts(use, other)).count() > 1) {
            members.add(user);
          }
        });
    Use any = byUser.values().iterator().next();
    return new RingIp(any.ip(), any.ipUsers(), members);
  }

  private static void putUse(Use use, ArrayNode json) {
    json.add(use.logins()).add(use.first()).add(use.last());
  }

  private static String shorten(String text) {
    return text.length() > 200 ? text.substring(0, text.offsetByCodePoints(0, 100)) + "…" : text;
  }

  /** {@code members} are positions among a ring's drawn users. */
  private record RingIp(String ip, int allUsers, List<Integer> members) {}
}
