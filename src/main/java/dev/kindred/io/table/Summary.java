package dev.kindred.io.table;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.model.Count;
import dev.kindred.model.KindredException;
import dev.kindred.model.Labels;
import dev.kindred.model.LeftOut;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A folder's {@code _summary.json}: how it is laid out, how it was made, and what was found. */
public final class Summary {
  /** The format of results and of visits tables. */
  public static final int FORMAT_VERSION = 1;

  static final String FILE = "_summary.json";
  static final ObjectMapper JSON = new ObjectMapper();

  /** What a folder holds. */
  public enum Kind {
    RESULT,
    VISITS
  }

  /** A log that went into a visits table. */
  public record SourceFile(String path, long bytes, String fingerprint) {}

  /** An IP and its number of users. */
  public record BusyIp(String ip, long users) {}

  private final JsonNode json;

  Summary(JsonNode json) {
    this.json = json;
  }

  /** Says whether Kindred wrote this folder. */
  public static boolean isIn(Place folder) throws IOException {
    return parse(folder).isPresent();
  }

  /** Reads a folder's summary. It fails if the folder is not whole, or is of a later format. */
  public static Summary read(Place folder) throws IOException {
    StagedOutput.recover(folder);
    if (!folder.exists()) {
      throw new KindredException(
          "No folder is named %s. Make one with 'kindred run INPUT -o %s'."
              .formatted(folder, folder));
    }
    Summary summary =
        parse(folder)
            .orElseThrow(
                () ->
                    new KindredException(
                        "%s is not a stored result: it has no readable %s. Make one with 'kindred run INPUT -o FOLDER'."
                            .formatted(folder, FILE)));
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
                  || summary.get().json.path("files").has(file)
                  || file.matches("(.*/)?\\..*\\.crc"));
    }
    return files;
  }

  /** Returns the summary as it is stored. Do not change it. */
  public JsonNode json() {
    return json;
  }

  public Kind kind() {
    return Kind.valueOf(upper("kind"));
  }

  public long get(Count count) {
    return json.path(Labels.field(count)).asLong();
  }

  public long get(LeftOut reason) {
    return json.path("rows_left_out").path(Labels.field(reason)).path("rows").asLong();
  }

  /** Returns an option of the run as the user would give it, or nothing if it was not set. */
  public Optional<String> option(String name) {
    return Optional.ofNullable(json.path("options").get(name)).map(JsonNode::asText);
  }

  /** Returns the cleaning options that were not at their defaults. */
  public Map<String, String> cleaning() {
    Map<String, String> cleaning = new LinkedHashMap<>();
    json.path("cleaning")
        .properties()
        .forEach(option -> cleaning.put(option.getKey(), option.getValue().asText()));
    return cleaning;
  }

  public List<SourceFile> sources() {
    return json.path("sources")
        .valueStream()
        .map(
            file ->
                new SourceFile(
                    file.path("path").asText(),
                    file.path("bytes").asLong(),
                    file.path("fingerprint").asText()))
        .toList();
  }

  /** Says whether a visits table's users are ids or names. It is empty if that is not recorded. */
  public String userKind() {
    return json.path("user_kind").asText();
  }

  /** Returns the IPs with the most users, the busiest first. */
  public List<BusyIp> busiestIps() {
    return json.path("busiest_ips")
        .valueStream()
        .map(ip -> new BusyIp(ip.path("ip").asText(), ip.path("users").asLong()))
        .toList();
  }

  /** Returns the ids on the watch list that the input lacks. */
  public List<String> missingUsers() {
    return json.path("missing_users").valueStream().map(JsonNode::asText).toList();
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
  }

  boolean hasFile(String name) {
    return json.path("files").has(name);
  }

  long bytesOf(String name) {
    return json.path("files").path(name).asLong();
  }

  PartFormat format() {
    return PartFormat.valueOf(upper("format"));
  }

  int parts() {
    return json.path("parts").asInt();
  }

  private String upper(String field) {
    return json.path(field).asText().toUpperCase(Locale.ROOT);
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
