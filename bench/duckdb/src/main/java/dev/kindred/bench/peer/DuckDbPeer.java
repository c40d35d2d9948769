package dev.kindred.bench.peer;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;

/** Runs each argument as a statement on an in-memory DuckDB, and prints any rows with tabs. */
public final class DuckDbPeer {
  private DuckDbPeer() {}

  public static void main(String[] statements) throws SQLException {
    var offline = new Properties();
    offline.setProperty("autoinstall_known_extensions", "false");
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:", offline)) {
      for (String sql : statements) {
        try (Statement statement = database.createStatement()) {
          if (statement.execute(sql)) {
            print(statement.getResultSet());
          }
        }
      }
    }
  }

  private static void print(ResultSet rows) throws SQLException {
    int width = rows.getMetaData().getColumnCount();
    while (rows.next()) {
      List<String> cells = new ArrayList<>();
      while (cells.size() < width) {
        cells.add(rows.getString(cells.size() + 1));
      }
      System.out.println(String.join("\t", cells));
    }
  }
}
