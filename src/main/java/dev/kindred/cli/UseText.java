package dev.kindred.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.kindred.io.table.Evidence.Use;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** How the look-ups show one user's use of an IP. */
final class UseText {
  private UseText() {}

  /** Returns "12 logins, 2026-01-01 to 2026-01-10", with dates in UTC if there are any. */
  static String describe(Use use) {
    String logins = Wording.count(use.logins(), "login");
    if (use.first() == null || use.last() == null) {
      return logins;
    }
    LocalDate first = LocalDate.ofInstant(Instant.ofEpochMilli(use.first()), ZoneOffset.UTC);
    LocalDate last = LocalDate.ofInstant(Instant.ofEpochMilli(use.last()), ZoneOffset.UTC);
    return logins + ", " + (first.equals(last) ? first : first + " to " + last);
  }

  static void put(String user, Use use, ObjectNode json) {
    json.put("user_id", user).put("logins", use.logins());
    if (use.first() != null && use.last() != null) {
      json.put("first_time", Instant.ofEpochMilli(use.first()).toString());
      json.put("last_time", Instant.ofEpochMilli(use.last()).toString());
    }
  }
}
