package dev.kindred.bench;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

/** Rewrites a CSV log of events as other text, or compresses it. */
final class TextWriters {
  static final String HIVE_DELIMITER = "\001";

  private static final DateTimeFormatter SYSLOG_TIME = utc("MMM ppd HH:mm:ss");
  private static final DateTimeFormatter ACCESS_LOG_TIME = utc("dd/MMM/yyyy:HH:mm:ss Z");
  private static final Event HEADINGS = Event.parse(Event.HEADER);

  private TextWriters() {}

  static void tsv(Path log, Path file) throws IOException {
    withHeader(log, file, event -> event.join("\t"));
  }

  static void quotedCsv(Path log, Path file) throws IOException {
    withHeader(log, file, event -> '"' + event.join("\",\"") + '"');
  }

  static void hiveText(Path log, Path file) throws IOException {
    lines(log, file, event -> event.join(HIVE_DELIMITER));
  }

  static void jsonLines(Path log, Path file) throws IOException {
    lines(log, file, TextWriters::json);
  }

  static void jsonArray(Path log, Path file) throws IOException {
    write(log, file, "[\n", TextWriters::json, ",\n", "\n]\n");
  }

  static void sshdLog(Path log, Path file) throws IOException {
    lines(
        log,
        file,
        event ->
            "%s gate sshd[4242]: Accepted publickey for %s from %s port 50022 ssh2"
                .formatted(SYSLOG_TIME.format(event.instant()), event.user(), event.ip()));
  }

  static void accessLog(Path log, Path file) throws IOException {
    lines(
        log,
        file,
        event ->
            "%s - %s [%s] \"POST /login HTTP/1.1\" 200 512 \"-\" \"Mozilla/5.0\""
                .formatted(event.ip(), event.user(), ACCESS_LOG_TIME.format(event.instant())));
  }

  /** Returns a writer of the log as it is, through the Commons Compress codec of this name. */
  static InputForm.Converter compressed(String codec) {
    return (log, file) -> {
      try (OutputStream plain = new BufferedOutputStream(Files.newOutputStream(file));
          OutputStream out =
              new CompressorStreamFactory().createCompressorOutputStream(codec, plain)) {
        Files.copy(log, out);
      }
    };
  }

  private static String json(Event event) {
    return "{\"user_id\":\"%s\",\"ip\":\"%s\",\"time\":\"%s\"}"
        .formatted(event.user(), event.ip(), event.time());
  }

  private static void withHeader(Path log, Path file, Function<Event, String> row)
      throws IOException {
    write(log, file, row.apply(HEADINGS) + "\n", row, "\n", "\n");
  }

  private static void lines(Path log, Path file, Function<Event, String> row) throws IOException {
    write(log, file, "", row, "\n", "\n");
  }

  private static void write(
      Path log, Path file, String start, Function<Event, String> row, String between, String end)
      throws IOException {
    try (Writer out = Files.newBufferedWriter(file)) {
      var before = new AtomicReference<>(start);
      Event.readAll(log, event -> out.append(before.getAndSet(between)).append(row.apply(event)));
      out.write(end);
    }
  }

  private static DateTimeFormatter utc(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
  }
}
