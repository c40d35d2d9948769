package dev.kindred.io.log;

import com.google.common.base.Utf8;
import dev.kindred.address.OpaqueKeys;
import dev.kindred.address.Placeholders;
import dev.kindred.bytes.Slice;
import dev.kindred.io.column.ColumnNames;
import dev.kindred.io.column.UserKind;
import dev.kindred.io.format.FormatOptions;
import dev.kindred.io.format.Formats;
import dev.kindred.io.format.ListFile;
import dev.kindred.io.fs.Faults;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Recognised;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Survey;
import dev.kindred.io.time.Times;
import dev.kindred.model.IdText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A list of users, or of pairs of users: one id a line, or a table in any format that a log may
 * have. It is read into memory.
 *
 * @param name what the user calls the list
 */
public record UserList(String name, List<Place> files, Options options) {
  /** What the user says about the logs, which holds for their lists too. */
  public record Options(
      String encoding,
      @Nullable String userColumn,
      @Nullable String timeFormat,
      boolean foldCase) {}

  private static final List<Set<String>> USERS =
      Stream.concat(
              ColumnNames.ANY_USER.stream(),
              Stream.of(
                  ColumnNames.setOf(
                      "banneduserid banneduser bannedusername bannedaccountid bannedaccount bannedid"
                          + " users userids usernames accounts"),
                  Set.of("id"),
                  Set.of("name")))
          .toList();

  /** The key of a name for when a ban began, such as banned_at, ban_issued_utc or date_banned. */
  private static final Pattern BAN_TIME =
      Pattern.compile(
          "(user|account)?((date|time)(of)?%1$s%2$s*|%1$s%2$s+)"
              .formatted(
                  "(ban|banned|suspended|suspension|blocked|disabled|closed|deactivated|terminated)",
                  "(issued|created|start|started|at|on|since|date|time|stamp|ts|utc)"));

  private static final List<Set<String>> TIMES =
      Stream.concat(ColumnNames.TIMES.stream(), Stream.of(Set.of("since", "when", "at"))).toList();

  /** A row of several cells. "Doe, Jane" and "CN=ann,DC=example" are single ids. */
  private static final Pattern SEVERAL_CELLS = Pattern.compile("[^=]*\\S([\t;\1]|,(?! \\D)).*");

  private static final Pattern JSON_ARRAY = Pattern.compile("\\[\\s*(\".*\"|[\\d,\\s]+)\\s*]");

  /** The quote that keeps a spreadsheet from taking an id for a formula. */
  private static final Pattern FORMULA_GUARD = Pattern.compile("^'(?=[=+\\-@\t\r])");

  /** Returns the ids. */
  public Set<String> users() {
    Set<String> users = new LinkedHashSet<>();
    rows(this::userColumn).forEach(row -> users.add(id(row.get(0))));
    users.remove("");
    return users;
  }

  /** Returns each id with its earliest time. It has none if one of its rows has none. */
  public Map<String, Optional<Instant>> usersWithTimes() {
    var usual = new Times(null, System.currentTimeMillis());
    var given = new Times(options.timeFormat(), System.currentTimeMillis());
    Map<String, Optional<Instant>> users = new LinkedHashMap<>();
    for (List<String> row : rows(this::userAndTimeColumns)) {
      Slice cell = Slice.of(row.size() > 1 ? row.get(1) : "");
      Optional<Instant> time = Optional.empty();
      if (!cell.isEmpty() && !Placeholders.spellsOutNull(cell)) {
        long millis = given.parse(cell) == Times.UNREADABLE ? usual.parse(cell) : given.parse(cell);
        if (millis == Times.UNREADABLE) {
          throw Faults.unreadable(
              name,
              new UnreadableException(
                  "'%s' is not a time. Write times as 2026-01-31, or give --time-format"
                      .formatted(cell)));
        }
        time = Optional.of(Instant.ofEpochMilli(millis));
      }
      users.merge(
          id(row.get(0)), time, (x, y) -> x.flatMap(a -> y.map(b -> a.isBefore(b) ? a : b)));
    }
    users.remove("");
    return users;
  }

  /** Returns the pairs in the columns user_id and other_id. */
  public List<Map.Entry<String, String>> pairs() {
    List<Map.Entry<String, String>> pairs = new ArrayList<>();
    for (List<String> row : rows(UserList::pairColumns)) {
      if (row.size() < 2) {
        throw Faults.unreadable(
            name,
            new UnreadableException("it needs a header with the columns user_id and other_id"));
      }
      pairs.add(Map.entry(id(row.get(0)), id(row.get(1))));
    }
    return pairs;
  }

  private String id(String cell) {
    boolean csv = name.toLowerCase(Locale.ROOT).endsWith(".csv");
    return IdText.clean(
        csv ? FORMULA_GUARD.matcher(cell).replaceFirst("") : cell, options.foldCase());
  }

  /** Of a table with both ids and names, this takes the sort that the logs have. */
  private List<String> userColumn(ColumnNames names) {
    Optional<String> ofLogs = Optional.ofNullable(options.userColumn());
    List<String> found = ofLogs.flatMap(names::find).stream().toList();
    if (found.isEmpty() && ofLogs.map(UserKind::ofColumn).equals(Optional.of(UserKind.NAME))) {
      found = names.usual(ColumnNames.USER_NAMES);
    }
    found = found.isEmpty() ? names.usual(USERS) : found;
    return found.size() == 1 ? found : List.of();
  }

  private List<String> userAndTimeColumns(ColumnNames names) {
    List<String> user = userColumn(names);
    Stream<String> times =
        Stream.concat(
            names.all().stream().filter(name -> BAN_TIME.matcher(ColumnNames.key(name)).matches()),
            names.usual(TIMES).stream());
    return user.isEmpty() ? user : Stream.concat(user.stream(), times.limit(1)).toList();
  }

  private static List<String> pairColumns(ColumnNames names) {
    List<String> found =
        Stream.of("user_id", "other_id").flatMap(id -> names.find(id).stream()).toList();
    return found.size() == 2 ? found : List.of();
  }

  /** Returns the cells of the chosen columns. A file that has none of them gives its lines. */
  private List<List<String>> rows(Function<ColumnNames, List<String>> chooser) {
    List<List<String>> rows = new ArrayList<>();
    for (Place file : files) {
      try {
        Extent whole = Extent.whole(file, file.status().getLen());
        Optional<Survey> table = survey(whole, chooser);
        if (table.isPresent()) {
          readTable(
              table.get(), whole, chooser.apply(new ColumnNames(table.get().columns())), rows);
        } else {
          readLines(whole, chooser, rows);
        }
      } catch (IOException | RuntimeException e) {
        throw Faults.unreadable(name, e);
      }
    }
    return rows;
  }

  /** Returns the file as a table, unless it is text with none of the wanted columns. */
  private Optional<Survey> survey(Extent whole, Function<ColumnNames, List<String>> chooser)
      throws IOException {
    ColumnRecogniser judge =
        names ->
            chooser.apply(new ColumnNames(names)).isEmpty() ? Recognised.NEITHER : Recognised.BOTH;
    try {
      Survey survey =
          Formats.survey(whole, new FormatOptions(options.encoding(), null, true, null), judge);
      // Text with one column is read as lines, since an id further down may look like a header.
      boolean known = judge.among(survey.columns()) == Recognised.BOTH;
      boolean text = survey.format().spellsOutNull();
      return (text ? known && survey.columns().size() > 1 : !survey.columns().isEmpty())
          ? Optional.of(survey)
          : Optional.empty();
    } catch (UnreadableException hasNoColumns) {
      return Optional.empty();
    }
  }

  private static void readTable(
      Survey table, Extent whole, List<String> columns, List<List<String>> rows)
      throws IOException {
    try (RowReader reader = table.format().open(whole, columns)) {
      var row = new Row(columns.size());
      while (reader.next(row)) {
        if (columns.isEmpty()) {
          throw noHeader();
        }
        List<String> cells = new ArrayList<>();
        for (int slot = 0; slot < columns.size(); slot++) {
          Slice cell = row.get(slot, new Slice()).trim();
          if (!Utf8.isWellFormed(cell.array(), cell.from(), cell.length())) {
            throw notText();
          }
          cells.add(cell.toString());
        }
        if (row.fault() != null) {
          throw new UnreadableException("at %s, %s".formatted(reader.position(), row.fault()));
        }
        for (String user : cells.get(0).split(String.valueOf(Row.ENTRY_SEPARATOR), -1)) {
          cells.set(0, user);
          rows.add(List.copyOf(cells));
        }
      }
    }
  }

  private void readLines(
      Extent whole, Function<ColumnNames, List<String>> chooser, List<List<String>> rows)
      throws IOException {
    List<String> lines;
    try (InputStream in = whole.open(0, whole.fileLength())) {
      lines = ListFile.read(in, options.encoding());
    } catch (CharacterCodingException e) {
      throw notText();
    }
    String text = String.join(" ", lines).strip();
    if (JSON_ARRAY.matcher(text).matches()) {
      OpaqueKeys.elements(text).forEach(user -> rows.add(List.of(user)));
      return;
    }
    lines = lines.stream().map(UserList::unquoted).toList();
    if (2 * lines.stream().filter(SEVERAL_CELLS.asMatchPredicate()).count() > lines.size()) {
      throw noHeader();
    }
    boolean header =
        !lines.isEmpty() && !chooser.apply(new ColumnNames(lines.subList(0, 1))).isEmpty();
    lines.stream().skip(header ? 1 : 0).forEach(line -> rows.add(List.of(line)));
  }

  /** A spreadsheet or a database may quote the cells of a single column too. */
  private static String unquoted(String line) {
    String cell = line.strip();
    boolean quoted = cell.matches("\"([^\"]++|\"\")*+\"");
    return quoted ? cell.substring(1, cell.length() - 1).replace("\"\"", "\"") : cell;
  }

  private static UnreadableException noHeader() {
    return new UnreadableException(
        "it is a table, but no header says which column has the users. Call that column user_id;"
            + " in a table of pairs, call the second other_id");
  }

  private static UnreadableException notText() {
    return new UnreadableException("it is not valid text. Save it as UTF-8, or give --encoding");
  }
}
