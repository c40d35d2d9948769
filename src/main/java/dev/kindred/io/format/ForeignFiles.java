package dev.kindred.io.format;

import dev.kindred.io.fs.UnreadableException;
import java.util.Map;
import java.util.regex.Pattern;

/** Refuses the files that hold logins in a form that is not read, and says how to export them. */
final class ForeignFiles {
  private static final String WORKBOOK = "Save the sheet as CSV";
  private static final String DATABASE =
      "Export the table as CSV: psql -c \"\\copy logins to 'logins.csv' csv header\", or"
          + " mysql --batch -e 'select * from logins' > logins.tsv";

  /** What to say about a file, by its first bytes. */
  private static final Map<String, String> BY_MAGIC =
      Map.of(
          "PK\3\4", "it is a workbook or a zip archive. " + WORKBOOK + ", or unpack the archive",
          "\u00d0\u00cf\u0011\u00e0", "it is an Excel workbook. " + WORKBOOK,
          "SQLite format 3\0",
              "it is an SQLite database. Export the table as CSV:"
                  + " sqlite3 -csv -header FILE 'select * from logins' > logins.csv",
          "PGDMP\1", "it is a PostgreSQL dump. Restore it. " + DATABASE,
          "\u00fd7zXZ\0", "it is compressed with xz. Unpack it, or pipe it in with xzcat",
          "LPKSHHRH",
              "it is a systemd journal. Print it with journalctl --file, and give --pattern sshd",
          "ElfFile\0", "it is a Windows event log. Export its events as CSV or JSON");

  private ForeignFiles() {}

  /** {@code magic} is the file's first bytes, read as ISO 8859-1. */
  static void refuseByMagic(String magic) throws UnreadableException {
    for (Map.Entry<String, String> kind : BY_MAGIC.entrySet()) {
      if (magic.startsWith(kind.getKey())) {
        throw new UnreadableException(kind.getValue());
      }
    }
  }

  static void refuseUnlessText(String sample) throws UnreadableException {
    if (sample.lines().findFirst().orElse("").contains("\0")) {
      throw new UnreadableException(
          "it is not text, Avro, Parquet or ORC, nor text in a known compression."
              + " Unpack an archive, or give --encoding if it is text");
    }
  }

  /** A dump begins with a comment or a statement, and has a line that makes or fills a table. */
  static void refuseSql(String sample) throws UnreadableException {
    String firstLine = sample.stripLeading().lines().findFirst().orElse("");
    if ((firstLine.contains(" ") || firstLine.startsWith("--") || firstLine.startsWith("/*"))
        && Sql.BEGINNING.matcher(firstLine).lookingAt()
        && Sql.TABLE.matcher(sample).find()) {
      throw new UnreadableException("it is an SQL dump. Load it into its database. " + DATABASE);
    }
  }

  /** A class of its own, so that its patterns are compiled only when they are needed. */
  private static final class Sql {
    static final Pattern BEGINNING =
        Pattern.compile(
            "(?i)--|/\\*|# |(?:BEGIN|COPY|CREATE|DROP|INSERT|LOCK|PRAGMA|REPLACE|SET|START|USE) ");
    static final Pattern TABLE =
        Pattern.compile(
            "(?im)^(?:(?:INSERT|REPLACE) (?:\\w+ ){0,2}INTO |INSERT \\[|CREATE TABLE |COPY .* FROM stdin;|-- \\w+ (?:database )?dump)");
  }
}
