package dev.kindred.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;

/** One row of a workload that has a login a row. The time is in ISO 8601. */
record Event(String user, String ip, String time) {
  static final String HEADER = "user_id,ip,time";

  /** Takes a log's events, one at a time. */
  @FunctionalInterface
  interface Sink {
    void accept(Event event) throws IOException;
  }

  static void readAll(Path log, Sink sink) throws IOException {
    try (BufferedReader in = Files.newBufferedReader(log)) {
      in.readLine(); // The header.
      for (String row = in.readLine(); row != null; row = in.readLine()) {
        sink.accept(parse(row));
      }
    }
  }

  static Event parse(String row) {
    String[] cells = row.split(",", 3);
    return new Event(cells[0], cells[1], cells[2]);
  }

  String join(String delimiter) {
    return user + delimiter + ip + delimiter + time;
  }

  Instant instant() {
    return Instant.parse(time);
  }
}
