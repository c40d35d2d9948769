package dev.kindred.io.format.delimited;

import dev.kindred.address.AddressSniffer;
import dev.kindred.io.format.text.TextEncoding;
import dev.kindred.io.format.text.TextSample;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Recognised;
import dev.kindred.io.row.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the delimiter and the header, if there is one, in the beginning of a text file. */
public final class DelimitedSurvey {
  /** Cells that show a row to be data. */
  static final Set<String> NEVER_NAMES = Set.of("\\N", "NULL", "null", "-", "unknown");

  private static final List<Character> DELIMITERS = List.of('\t', ',', ';', '|');
  private static final int HEADER_WITHIN = 30;
  private static final int SAMPLE_ROWS = 500;
  private static final int FEWEST_WORDS_OF_A_SENTENCE = 4;

  /** A row that is not blank, with the number of lines and of bytes up to its end. */
  private record SampleRow(List<String> cells, int lines, int bytes) {
    long filledCells() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  private final TextSample sample;
  private final ColumnRecogniser recogniser;
  private final AddressSniffer sniffer = new AddressSniffer();
  private final List<Dialect> dialects = new ArrayList<>();

  /** A null delimiter is found out. The others are as in {@link Dialect}. */
  public DelimitedSurvey(
      TextSample sample,
      @Nullable Character delimiter,
      boolean quotes,
      char escape,
      ColumnRecogniser recogniser) {
    this.sample = sample;
    this.recogniser = recogniser;
    String firstLine = sample.text().stripLeading().lines().findFirst().orElse("");
    boolean hive = firstLine.indexOf(Dialect.HIVE_DELIMITER) >= 0;
    List<Character> usual = hive ? List.of(Dialect.HIVE_DELIMITER) : DELIMITERS;
    for (char candidate : delimiter == null ? usual : List.of(delimiter)) {
      dialects.add(new Dialect(candidate, quotes && candidate != Dialect.HIVE_DELIMITER, escape));
    }
  }

  /** Returns the table, if a row near the top has the name of the user's or the IP's column. */
  public Optional<Survey> byNames() {
    Survey named = null;
    Recognised surest = Recognised.NEITHER;
    for (Dialect dialect : dialects) {
      List<SampleRow> rows = surest == Recognised.BOTH ? List.of() : rows(dialect, HEADER_WITHIN);
      for (int i = 0; i < rows.size() && surest != Recognised.BOTH; i++) {
        List<String> cells = rows.get(i).cells;
        if (cells.size() > 1 && cells.stream().anyMatch(sniffer::holdsOnlyAddresses)) {
          break; // The data has begun.
        }
        Recognised known =
            cells.size() > 1 || i == 0 ? recogniser.among(cells) : Recognised.NEITHER;
        // One name alone, such as "login", may be a value.
        if (known.isSurerThan(surest)
            && (known == Recognised.BOTH
                || (cells.size() > 1
                    && isFirstOfItsWidth(rows, i)
                    && looksLikeNames(dialect, rows, i)))) {
          surest = known;
          named = withHeader(dialect, rows, i);
        }
      }
    }
    return Optional.ofNullable(named);
  }

  /**
   * Returns the table, whose delimiter is the one that best sets the addresses apart. Returns
   * nothing if the text has no columns.
   */
  public Optional<Survey> byShape() {
    Dialect dialect = dialects.get(0);
    long mostClean = 0;
    for (Dialect candidate : dialects) {
      long clean = rows(candidate, SAMPLE_ROWS).stream().filter(this::isClean).count();
      if (clean > mostClean) {
        mostClean = clean;
        dialect = candidate;
      }
    }
    List<SampleRow> rows = rows(dialect, SAMPLE_ROWS);
    boolean quotes = dialect.quotes();
    int first = (int) rows.stream().takeWhile(row -> !isWide(row, quotes)).count();
    if (first < rows.size() && looksLikeNames(dialect, rows, first)) {
      return Optional.of(withHeader(dialect, rows, first));
    }
    return rows.isEmpty() || (first < rows.size() && !isRawLog(rows, first))
        ? Optional.of(withoutHeader(dialect, rows, first))
        : Optional.empty();
  }

  /** Says whether some cell that a delimiter sets apart holds nothing but addresses. */
  public boolean hasAddressColumn() {
    return dialects.stream()
        .flatMap(dialect -> rows(dialect, SAMPLE_ROWS).stream())
        .anyMatch(
            row ->
                row.cells.size() > 1 && row.cells.stream().anyMatch(sniffer::holdsOnlyAddresses));
  }

  /**
   * A raw log's lines may happen to hold a delimiter. But lines with addresses are no title, and a
   * table does not have its addresses only inside sentences.
   */
  private boolean isRawLog(List<SampleRow> rows, int titleRows) {
    if (dialects.size() == 1) {
      return false;
    }
    long inTitle =
        rows.stream()
            .limit(titleRows)
            .filter(row -> sniffer.holdsAddress(row.cells.get(0)))
            .count();
    List<String> withAddresses =
        rows.stream().flatMap(row -> row.cells.stream()).filter(sniffer::holdsAddress).toList();
    return inTitle > 1
        || (!withAddresses.isEmpty() && withAddresses.stream().allMatch(this::isSentence));
  }

  private boolean isSentence(String cell) {
    return cell.split(" ", -1).length >= FEWEST_WORDS_OF_A_SENTENCE
        && !sniffer.holdsOnlyAddresses(cell);
  }

  private Survey withHeader(Dialect dialect, List<SampleRow> rows, int index) {
    SampleRow header = rows.get(index);
    List<String> names = new ArrayList<>(header.cells);
    while (names.get(names.size() - 1).isEmpty()) {
      names.remove(names.size() - 1);
    }
    List<String> columns = new ArrayList<>(names);
    columns.addAll(JsonInCells.columns(names, cellsOf(rows, index + 1)));
    return Survey.declared(format(dialect, names, recogniser, header), columns);
  }

  private Survey withoutHeader(Dialect dialect, List<SampleRow> rows, int first) {
    List<List<String>> data = cellsOf(rows, first);
    int width = width(data);
    SampleRow title = first == 0 ? new SampleRow(List.of(), 0, 0) : rows.get(first - 1);
    return Survey.numbered(format(dialect, Survey.numbers(width), null, title), width, data);
  }

  /** A file that can be split takes no more bytes for its header than the sample does. */
  private Format format(
      Dialect dialect,
      List<String> names,
      @Nullable ColumnRecogniser headers,
      SampleRow lastSkipped) {
    TextEncoding encoding = sample.encoding();
    int bytes = encoding.markBytes() + lastSkipped.bytes;
    return new DelimitedFormat(
        encoding, dialect, List.copyOf(names), headers, lastSkipped.lines, bytes);
  }

  /** Rows of different lengths that end in addresses hold an unquoted list in one column. */
  private int width(List<List<String>> data) {
    int widest = data.stream().mapToInt(List::size).max().orElse(0);
    int narrowest = data.stream().mapToInt(List::size).filter(n -> n > 1).min().orElse(0);
    if (narrowest == widest) {
      return widest;
    }
    int width = widest;
    while (width > 2 && holdsAddresses(data, width - 1) && holdsAddresses(data, width - 2)) {
      width--;
    }
    return width;
  }

  private boolean holdsAddresses(List<List<String>> data, int column) {
    return data.stream()
        .anyMatch(row -> column < row.size() && sniffer.holdsOnlyAddresses(row.get(column)));
  }

  private List<SampleRow> rows(Dialect dialect, int most) {
    List<SampleRow> rows = new ArrayList<>();
    if (!dialect.equals(dialects.get(0)) && sample.text().indexOf(dialect.delimiter()) < 0) {
      return rows;
    }
    var parser = new CellParser(dialect);
    byte[] text = sample.bytes();
    int lines = 0;
    while (parser.position() < text.length && rows.size() < most) {
      parser.begin(text, parser.position(), text.length);
      List<String> cells = parser.rest();
      lines += parser.lines();
      if (!cells.stream().allMatch(String::isEmpty)) {
        rows.add(new SampleRow(cells, lines, parser.position()));
      }
    }
    return rows;
  }

  /**
   * Says whether a row's addresses are set apart. Splitting a list at its commas does that too, but
   * leaves the user joined to the list's first entry.
   */
  private boolean isClean(SampleRow row) {
    String first = row.cells.get(0);
    return row.cells.size() > 1
        && first.indexOf('\t') < 0
        && sniffer.holdsAddress(first) == sniffer.holdsOnlyAddresses(first)
        && (row.cells.stream().anyMatch(sniffer::holdsOnlyAddresses)
            || row.cells.stream().noneMatch(sniffer::holdsAddress));
  }

  /** A title is one cell, which a spreadsheet pads with empty ones. A row of data may be too. */
  private boolean isWide(SampleRow row, boolean quotes) {
    return row.filledCells() > 1
        || (row.cells.size() > 1
            && (!quotes || row.cells.stream().anyMatch(sniffer::holdsAddress)));
  }

  private static boolean isFirstOfItsWidth(List<SampleRow> rows, int index) {
    return rows.stream()
        .limit(index)
        .allMatch(row -> row.filledCells() < rows.get(index).filledCells());
  }

  private boolean looksLikeNames(Dialect dialect, List<SampleRow> rows, int index) {
    List<String> cells = rows.get(index).cells;
    Recognised known = recogniser.among(cells);
    return dialect.delimiter() != Dialect.HIVE_DELIMITER
        && known != Recognised.NO_NAMES
        && cells.stream()
            .noneMatch(cell -> NEVER_NAMES.contains(cell) || sniffer.holdsAddress(cell))
        && cells.stream()
            .noneMatch(cell -> cell.matches(known == Recognised.ONE ? "\\d[\\d\\W]*" : "(?s)\\d.*"))
        && rows.stream().noneMatch(row -> sharesAValue(cells, row.cells));
  }

  /** A header's names do not come again, except all together where files were joined. */
  private static boolean sharesAValue(List<String> row, List<String> other) {
    return !other.containsAll(row)
        && IntStream.range(0, Math.min(row.size(), other.size()))
            .anyMatch(cell -> !row.get(cell).isEmpty() && row.get(cell).equals(other.get(cell)));
  }

  private static List<List<String>> cellsOf(List<SampleRow> rows, int from) {
    return rows.stream().skip(from).map(SampleRow::cells).toList();
  }
}
