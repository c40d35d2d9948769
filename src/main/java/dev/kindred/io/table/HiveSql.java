package dev.kindred.io.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.io.fs.Place;
import dev.kindred.io.part.PartFormat;
import java.io.IOException;
import java.util.Locale;

/** The {@code CREATE EXTERNAL TABLE} statement that makes a folder a table in Hive. */
final class HiveSql {
  static final String FILE = "_hive.sql";

  private HiveSql() {}

  /** Says whether a folder holds one of these statements. */
  static boolean isIn(Place folder) throws IOException {
    if (!folder.isFolder() || !folder.child(FILE).exists()) {
      return false;
    }
    String sql = new String(folder.child(FILE).readAll(), UTF_8);
    return sql.contains("rarest_ip_users: INT") || sql.contains("first_time TIMESTAMP");
  }

  static String result(Place folder, PartFormat format) {
    return """
        CREATE EXTERNAL TABLE `%s` (
          user_id STRING,
          candidates INT,
          matches ARRAY<STRUCT<user_id: STRING, shared_ips: INT, rarest_ip_users: INT, score: DOUBLE>>
        )
        STORED AS %s
        LOCATION '%s';
        """
        .formatted(
            name(folder), format == PartFormat.HIVE ? "TEXTFILE" : format.name(), location(folder));
  }

  static String visits(Place folder, int buckets, boolean withKinds) {
    return """
        CREATE EXTERNAL TABLE `%s` (
          ip STRING,
          user_id STRING,
          logins BIGINT,
          first_time TIMESTAMP,
          last_time TIMESTAMP%s
        )
        CLUSTERED BY (ip) SORTED BY (ip) INTO %s BUCKETS
        STORED AS AVRO
        LOCATION '%s'
        TBLPROPERTIES ('bucketing_version' = '2');
        """
        .formatted(name(folder), withKinds ? ",\n  kind STRING" : "", buckets, location(folder));
  }

  private static String name(Place folder) {
    return folder.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]", "_");
  }

  /** Writes in octal what could end the literal or the statement, or begin a Hive variable. */
  private static String location(Place folder) {
    var literal = new StringBuilder();
    for (char c : folder.path().toString().toCharArray()) {
      boolean special = c < ' ' || "'\"\\;$".indexOf(c) >= 0;
      literal.append(special ? String.format(Locale.ROOT, "\\%03o", (int) c) : c);
    }
    return literal.toString();
  }
}
