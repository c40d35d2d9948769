package dev.kindred.io.table;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a visits table records about its logs, for later input to be checked against.
 *
 * @param userKind whether the users are ids or names, or empty if that is not recorded
 * @param forgottenUntil the last login of the logs that expired and are no longer listed, or null
 */
public record Sources(String userKind, List<Source> files, @Nullable Instant forgottenUntil) {
  /** A hash that stands for so many bytes. */
  public record Digest(long bytes, String hash) {}

  /**
   * A log that went into the table.
   *
   * @param ends covers the two ends of the file as it is stored
   * @param beginning covers the beginning of its text, which stays when it grows or is compressed
   */
  public record Source(
      String path, Digest ends, @Nullable Digest beginning, @Nullable Instant lastLogin) {
    public Source endingAt(@Nullable Instant time) {
      return new Source(path, ends, beginning, time);
    }

    public Stream<Digest> digests() {
      return Stream.concat(Stream.of(ends), Stream.ofNullable(beginning));
    }
  }

  static Sources readFrom(JsonNode summary) {
    return new Sources(
        summary.path("user_kind").asText(),
        summary.path("sources").valueStream().map(Sources::source).toList(),
        time(summary.path("sources_forgotten_until")));
  }

  void writeTo(ObjectNode summary) {
    summary.put("user_kind", userKind);
    ArrayNode sources = summary.putArray("sources");
    for (Source file : files) {
      ObjectNode source = sources.addObject().put("path", file.path);
      source.put("bytes", file.ends.bytes).put("fingerprint", file.ends.hash);
      if (file.beginning != null) {
        source.put("beginning_bytes", file.beginning.bytes).put("beginning", file.beginning.hash);
      }
      if (file.lastLogin != null) {
        source.put("last_login", file.lastLogin.toString());
      }
    }
    if (forgottenUntil != null) {
      summary.put("sources_forgotten_until", forgottenUntil.toString());
    }
  }

  private static Source source(JsonNode file) {
    return new Source(
        file.path("path").asText(),
        new Digest(file.path("bytes").asLong(), file.path("fingerprint").asText()),
        file.has("beginning")
            ? new Digest(file.path("beginning_bytes").asLong(), file.path("beginning").asText())
            : null,
        time(file.path("last_login")));
  }

  private static @Nullable Instant time(JsonNode text) {
    return text.isTextual() ? Instant.parse(text.asText()) : null;
  }
}
