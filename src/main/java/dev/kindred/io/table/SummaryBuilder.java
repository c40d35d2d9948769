package dev.kindred.io.table;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.part.Checksums;
import dev.kindred.io.part.PartFormat;
import dev.kindred.io.table.Summary.Kind;
import dev.kindred.model.Count;
import dev.kindred.model.IdOrder;
import dev.kindred.model.Kinds;
import dev.kindred.model.Labels;
import dev.kindred.model.LeftOut;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Rank;
import dev.kindred.model.Strategy;
import dev.kindred.model.Version;
import dev.kindred.shuffle.task.Counters;
import dev.kindred.shuffle.task.Counters.Group;
import dev.kindred.shuffle.task.HiveHash;
import java.io.IOException;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;

/** Writes a {@link Summary}, and with it makes a folder of part files whole. */
public final class SummaryBuilder {
  private static final int EXAMPLES = 5;
  private static final int OUTCOMES = 20;

  private final ObjectNode json = Summary.JSON.createObjectNode();
  private final Kind kind;
  private final PartFormat format;
  private final int parts;
  private Kinds kinds = Kinds.IPS;

  public SummaryBuilder(Kind kind, PartFormat format, int parts) {
    this.kind = kind;
    this.format = format;
    this.parts = parts;
    json.put("kind", Labels.field(kind))
        .put("format_version", 1)
        .put("kindred_version", Version.get())
        .put("format", format.toString())
        .put("parts", parts)
        .put("partition_function", HiveHash.NAME)
        .put("checksums", true);
  }

  public SummaryBuilder options(MatchOptions matching, Strategy strategy) {
    ObjectNode options = json.putObject("options");
    StoredOptions.write(matching, options);
    options.put("join", strategy.resolve().toString());
    needsVersion2(matching.rank() == Rank.AFFINITY);
    return this;
  }

  public SummaryBuilder kinds(Kinds kinds) {
    this.kinds = kinds;
    ObjectNode stored = json.putObject("kinds").put("ips", kinds.ips());
    kinds.columns().forEach(stored.putArray("columns")::add);
    needsVersion2(kinds.areSeveral());
    return this;
  }

  public SummaryBuilder cleaning(Map<String, String> options) {
    options.forEach(json.putObject("cleaning")::put);
    return this;
  }

  /** Records files that were read alike. Each map names the format and the columns of some. */
  public SummaryBuilder inputs(List<Map<String, String>> groups, int skippedPartitions) {
    ArrayNode inputs = json.putArray("inputs");
    groups.forEach(group -> group.forEach(inputs.addObject()::put));
    json.put("partitions_skipped", skippedPartitions);
    return this;
  }

  /** Records what later input is checked against. */
  public SummaryBuilder sources(Sources sources) {
    sources.writeTo(json);
    return this;
  }

  public SummaryBuilder counters(Counters counters, MatchOptions matching) {
    for (Count count :
        EnumSet.range(Count.ROWS_READ, kind == Kind.VISITS ? Count.VISITS : Count.MATCHES)) {
      json.put(Labels.field(count), counters.get(count));
    }
    ObjectNode leftOut = json.putObject("rows_left_out");
    for (LeftOut reason : LeftOut.values()) {
      ArrayNode examples =
          leftOut
              .putObject(Labels.field(reason))
              .put("rows", counters.get(reason))
              .putArray("examples");
      counters.examples(reason).stream().sorted().limit(EXAMPLES).forEach(examples::add);
    }
    ArrayNode outcomes = json.putArray("outcomes");
    for (Group group : List.of(Group.OUTCOMES_KEPT, Group.OUTCOMES_LEFT_OUT)) {
      counters.largest(group).stream()
          .limit(OUTCOMES)
          .forEach(
              value ->
                  outcomes
                      .addObject()
                      .put("value", value.getKey())
                      .put("rows", value.getValue())
                      .put("kept", group == Group.OUTCOMES_KEPT));
    }
    LongSummaryStatistics period = counters.period();
    if (period.getCount() > 0) {
      json.put("first_login", Instant.ofEpochMilli(period.getMin()).toString());
      json.put("last_login", Instant.ofEpochMilli(period.getMax()).toString());
    }
    if (kind == Kind.RESULT) {
      putIps(counters);
    }
    matching
        .onlyUsers()
        .ifPresent(
            users -> {
              ArrayNode missing = json.putArray("missing_users");
              users.stream()
                  .filter(id -> counters.get(Group.WATCHED_USERS, id) == 0)
                  .sorted(IdOrder::compare)
                  .forEach(missing::add);
            });
    return this;
  }

  /**
   * Adds all but the parts to a folder, and marks it whole.
   *
   * @param destination where the folder will lie, for Hive to find it
   */
  public Summary complete(Place folder, Place destination) throws IOException {
    Table visits = kinds.areSeveral() ? Table.VISITS_OF_KINDS : Table.VISITS;
    try (var writer = new TableWriter(folder, format)) {
      // Hive wants a file for every bucket, and Spark at least one to take the schema from.
      for (int part = 0; part < (kind == Kind.VISITS ? parts : 1); part++) {
        writer.ensurePart(kind == Kind.VISITS ? visits : Table.RANKINGS, part);
      }
    }
    ObjectNode files = json.putObject("files");
    for (String file : folder.files()) {
      if (Checksums.guardedBy(file).equals(file)) {
        files.put(file, folder.child(file).status().getLen());
      }
    }
    folder
        .child(HiveSql.FILE)
        .write(
            kind == Kind.VISITS
                ? HiveSql.visits(destination, parts, kinds.areSeveral())
                : HiveSql.result(destination, format));
    folder.child(Summary.FILE).write(json.toPrettyString() + "\n");
    folder.child(StagedOutput.SUCCESS).write("");
    return new Summary(json);
  }

  private void putIps(Counters counters) {
    putIps("busiest_ips", Group.BUSIEST_IPS, counters);
    putIps("largest_crowded_ips", Group.CROWDED_IPS, counters);
    ArrayNode bins = json.putArray("users_per_ip");
    for (long from = 1; from <= Integer.MAX_VALUE; from *= 2) {
      long ips = counters.get(Group.USERS_PER_IP, Long.toString(from));
      if (ips > 0) {
        long links = counters.get(Group.LINKS_BY_USERS_PER_IP, Long.toString(from));
        bins.addObject()
            .put("from", from)
            .put("to", 2 * from - 1)
            .put("ips", ips)
            .put("links", links);
      }
    }
  }

  private void putIps(String name, Group group, Counters counters) {
    ArrayNode ips = json.putArray(name);
    for (Map.Entry<String, Long> key : counters.largest(group)) {
      String[] kindAndText = key.getKey().split(" ", 2);
      ips.addObject()
          .put("kind", kinds.name(Integer.parseInt(kindAndText[0])))
          .put("ip", kindAndText[1])
          .put("users", key.getValue());
    }
  }

  /**
   * A folder has the lowest version that describes it, so that older releases open what they can.
   */
  private void needsVersion2(boolean needed) {
    if (needed) {
      json.put("format_version", 2);
    }
  }
}
