package dev.kindred.io.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.base.Joiner;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.part.Checksums;
import dev.kindred.io.part.PartFormat;
import dev.kindred.model.Count;
import dev.kindred.model.KindredException;
import dev.kindred.model.Kinds;
import dev.kindred.model.Labels;
import dev.kindred.model.LeftOut;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Strategy;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** A folder's {@code _summary.json}: how it is laid out, how it was made, and what was found. */
public final class Summary {
  /** The latest format of results and of visits tables. */
  private static final int FORMAT_VERSION = 2;

  static final String FILE = "_summary.json";
  static final ObjectMapper JSON = new ObjectMapper();

  /** What a folder holds. */
  public enum Kind {
    RESULT,
    VISITS
  }

  /** A key of some kind, and its number of users. */
  public record BusyIp(String kind, String ip, long users) {}

  /** The IPs that have {@code from} to {@code to} users, and the links that they make. */
  public record Bin(long from, long to, long ips, long links) {}

  /** A value of the column that says whether a login succeeded. */
  public record Outcome(String value, long rows, boolean kept) {}

  private final JsonNode json;

  Summary(JsonNode json) {
    this.json = json;
  }

  /** Says whether Kindred wrote this folder, even if its summary has since been lost or cut. */
  public static boolean isIn(Place folder) throws IOException {
    return parse(folder).isPresent() || HiveSql.isIn(folder);
  }

  /** Reads a folder's summary. It fails if the folder is not whole, or is of a later format. */
  public static Summary read(Place folder) throws IOException {
    StagedOutput.recover(folder);
    if (!folder.exists()) {
      throw new KindredException(
          "No folder is named %s. Make one with 'kindred run INPUT -o %s'."
              .formatted(folder, folder));
    }
    Summary summary = parse(folder).orElse(null);
    if (summary == null) {
      throw new KindredException(
          HiveSql.isIn(folder)
              ? "%s is missing or damaged. Copy %s again, or make it again."
                  .formatted(folder.child(FILE), folder)
              : "%s is not a stored result: it has no readable %s. Make one with 'kindred run INPUT -o FOLDER'."
                  .formatted(folder, FILE));
    }
    int version = summary.json.path("format_version").asInt();
    if (version > FORMAT_VERSION) {
      throw new KindredException(
          "%s has format version %d, and this Kindred reads up to %d. Upgrade Kindred."
              .formatted(folder, version, FORMAT_VERSION));
    }
    if (!folder.child(StagedOutput.SUCCESS).exists()) {
      throw new KindredException(
          "%s is not whole: it has no %s. Copy it again.".formatted(folder, StagedOutput.SUCCESS));
    }
    return summary;
  }

  /** Returns the files in a folder that Kindred did not write, or all of them if it wrote none. */
  public static List<String> foreignFiles(Place folder) throws IOException {
    Optional<Summary> summary = parse(folder);
    List<String> files = new ArrayList<>(folder.files());
    if (summary.isPresent()) {
      List<String> always = List.of(FILE, HiveSql.FILE, StagedOutput.SUCCESS, ".DS_Store");
      files.removeIf(
          file ->
              always.contains(file)
                  || summary.get().json.path("files").has(Checksums.guardedBy(file))
                  || file.matches("(.*/)?\\..*\\.crc"));
    }
    return files;
  }

  public Kind kind() {
    return constant(Kind.class, json.path("kind"));
  }

  public long get(Count count) {
    return json.path(Labels.field(count)).asLong();
  }

  public long get(LeftOut reason) {
    return json.path("rows_left_out").path(Labels.field(reason)).path("rows").asLong();
  }

  /** Returns where a few of the rows that were left out for a reason are, and what they hold. */
  public List<String> examples(LeftOut reason) {
    return texts(json.path("rows_left_out").path(Labels.field(reason)).path("examples"));
  }

  /** Returns the run's options, without its list of users: see {@link #watchedUsers}. */
  public MatchOptions options() {
    return StoredOptions.read(json.path("options"));
  }

  /** Returns how many users the run was to rank, if it was not to rank all. */
  public OptionalInt watchedUsers() {
    JsonNode size = json.path("options").path(StoredOptions.ONLY_USERS);
    return size.isInt() ? OptionalInt.of(size.asInt()) : OptionalInt.empty();
  }

  public Strategy strategy() {
    return constant(Strategy.class, json.path("options").path("join"));
  }

  /** Returns the run's options for people to read, by their names on the command line. */
  public Map<String, String> describeOptions() {
    Map<String, String> described = textFields(json.path("options"));
    described.remove(StoredOptions.WEIGHT);
    Map<String, Double> weights = options().weights();
    if (!weights.isEmpty()) {
      described.put(StoredOptions.WEIGHT, Joiner.on(' ').withKeyValueSeparator('=').join(weights));
    }
    return described;
  }

  public Kinds kinds() {
    JsonNode kinds = json.path("kinds");
    if (!kinds.isMissingNode()) {
      return new Kinds(kinds.path("ips").asBoolean(), texts(kinds.path("columns")));
    }
    // The first release had one kind, and named it only among the cleaning options.
    String column = cleaning().get("key-column");
    return column == null ? Kinds.IPS : new Kinds(false, List.of(column));
  }

  /** Returns what to call the keys in a sentence: "IP", a lone kind's own name, or "key". */
  public String keyNoun() {
    Kinds kinds = kinds();
    return kinds.areSeveral() ? "key" : kinds.ips() ? "IP" : kinds.columns().get(0);
  }

  /** Returns the format and the columns of each group of files that were read alike. */
  public List<Map<String, String>> inputs() {
    return json.path("inputs").valueStream().map(Summary::textFields).toList();
  }

  /** Returns how many partitions {@code --where} ruled out. */
  public long skippedPartitions() {
    return json.path("partitions_skipped").asLong();
  }

  /** Returns the commonest outcomes: first those that were kept, and then the others. */
  public List<Outcome> outcomes() {
    return json.path("outcomes")
        .valueStream()
        .map(
            outcome ->
                new Outcome(
                    outcome.path("value").asText(),
                    outcome.path("rows").asLong(),
                    outcome.path("kept").asBoolean()))
        .toList();
  }

  /** Returns the time of the input's first login, if times were read. */
  public Optional<Instant> firstLogin() {
    return json.optional("first_login").map(time -> Instant.parse(time.asText()));
  }

  public Optional<Instant> lastLogin() {
    return json.optional("last_login").map(time -> Instant.parse(time.asText()));
  }

  /** Returns the histogram of users per IP. */
  public List<Bin> usersPerIp() {
    return json.path("users_per_ip")
        .valueStream()
        .map(
            bin ->
                new Bin(
                    bin.path("from").asLong(),
                    bin.path("to").asLong(),
                    bin.path("ips").asLong(),
                    bin.path("links").asLong()))
        .toList();
  }

  /** Returns the cleaning options that were not at their defaults. */
  public Map<String, String> cleaning() {
    return textFields(json.path("cleaning"));
  }

  /** Returns what a visits table records about its logs. */
  public Sources sources() {
    return Sources.readFrom(json);
  }

  /** Returns the IPs with the most users, the busiest first. */
  public List<BusyIp> busiestIps() {
    return json.path("busiest_ips")
        .valueStream()
        .map(
            ip ->
                new BusyIp(
                    ip.path("kind").asText(kinds().names().get(0)),
                    ip.path("ip").asText(),
                    ip.path("users").asLong()))
        .toList();
  }

  /** Returns the ids on the watch list that the input lacks. */
  public List<String> missingUsers() {
    return texts(json.path("missing_users"));
  }

  /** Returns the data files, having checked that each is there and of its size. */
  public List<String> checkedFiles(Place folder) throws IOException {
    List<String> names = new ArrayList<>();
    for (Map.Entry<String, JsonNode> file : json.path("files").properties()) {
      check(folder, file.getKey());
      names.add(file.getKey());
    }
    return names;
  }

  /** Fails if a file is not as it was written. */
  void check(Place folder, String name) throws IOException {
    Place file = folder.child(name);
    if (!file.exists() || file.status().getLen() != bytesOf(name)) {
      throw new KindredException(
          "%s is %s. Copy %s again, or make it again."
              .formatted(file, file.exists() ? "truncated or changed" : "missing", folder));
    }
    if (json.has("checksums") && !Checksums.fileOf(file).exists()) {
      throw new KindredException(
          "%s is missing. Copy %s again, or make it again."
              .formatted(Checksums.fileOf(file), folder));
    }
  }

  boolean hasFile(String name) {
    return json.path("files").has(name);
  }

  long bytesOf(String name) {
    return json.path("files").path(name).asLong();
  }

  PartFormat format() {
    return constant(PartFormat.class, json.path("format"));
  }

  public int parts() {
    return json.path("parts").asInt();
  }

  /** Reads what {@link Labels} spelled. */
  static <E extends Enum<E>> E constant(Class<E> type, JsonNode label) {
    return Enum.valueOf(type, label.asText().toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  private static List<String> texts(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private static Map<String, String> textFields(JsonNode object) {
    Map<String, String> fields = new LinkedHashMap<>();
    object.properties().forEach(field -> fields.put(field.getKey(), field.getValue().asText()));
    return fields;
  }

  private static Optional<Summary> parse(Place folder) throws IOException {
    if (!folder.isFolder() || !folder.child(FILE).exists()) {
      return Optional.empty();
    }
    try {
      return Optional.of(JSON.readTree(folder.child(FILE).readAll()))
          .filter(json -> json.has("kindred_version"))
          .map(Summary::new);
    } catch (JsonProcessingException somebodyElses) {
      return Optional.empty();
    }
  }
}
