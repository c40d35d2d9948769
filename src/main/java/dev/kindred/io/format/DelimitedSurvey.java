package dev.kindred.io.format;

import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import dev.kindred.address.AddressSniffer;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Recognised;
import dev.kindred.io.row.Survey;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds the delimiter and the header, if there is one, in the beginning of a text file. */
final class DelimitedSurvey {
  private static final List<Character> DELIMITERS = List.of('\t', ',', ';', '|');
  private static final int HEADER_WITHIN = 30;
  private static final int SAMPLE_ROWS = 500;
  private static final Set<String> NEVER_NAMES = Set.of("\\N", "NULL", "null", "-", "unknown");

  private final String text;
  private final TextEncoding encoding;
  private final ColumnRecogniser recogniser;
  private final AddressSniffer sniffer = new AddressSniffer();
  private final List<Character> delimiters;
  private final boolean quotes;

  DelimitedSurvey(
      String text, TextEncoding encoding, FormatOptions options, ColumnRecogniser recogniser) {
    this.text = text;
    this.encoding = encoding;
    this.recogniser = recogniser;
    List<Character> hive = List.of(DelimitedFormat.HIVE_DELIMITER);
    if (options.delimiter() != null) {
      delimiters = List.of(options.delimiter());
    } else {
      String firstLine = text.strip().lines().findFirst().orElse("");
      delimiters = firstLine.indexOf(DelimitedFormat.HIVE_DELIMITER) >= 0 ? hive : DELIMITERS;
    }
    quotes = options.quotes() && !delimiters.equals(hive);
  }

  Survey survey() throws IOException {
    Survey named = null;
    Recognised surest = Recognised.NEITHER;
    for (char delimiter : delimiters) {
      List<CsvRecord> rows = rows(delimiter, HEADER_WITHIN);
      for (int i = 0; i < rows.size() && surest != Recognised.BOTH; i++) {
        List<String> cells = cells(rows.get(i));
        if (cells.size() > 1 && cells.stream().anyMatch(sniffer::holdsOnlyAddresses)) {
          break; // The data has begun.
        }
        Recognised known = cells.size() > 1 ? recogniser.among(cells) : Recognised.NEITHER;
        // One name alone, such as "login", may be a value.
        if (known.isSurerThan(surest)
            && (known == Recognised.BOTH
                || (isFirstOfItsWidth(rows, i) && looksLikeNames(delimiter, rows, i)))) {
          surest = known;
          named = withHeader(delimiter, rows, i);
        }
      }
    }
    return named != null ? named : byShape();
  }

  /** No name is known, so the delimiter is the one that best sets the addresses apart. */
  private Survey byShape() throws IOException {
    char delimiter = delimiters.get(0);
    long mostClean = 0;
    for (char candidate : delimiters) {
      long clean = rows(candidate, SAMPLE_ROWS).stream().filter(this::isClean).count();
      if (clean > mostClean) {
        mostClean = clean;
        delimiter = candidate;
      }
    }
    List<CsvRecord> rows = rows(delimiter, SAMPLE_ROWS);
    int first = (int) rows.stream().takeWhile(row -> !isWide(row)).count();
    if (first < rows.size() && looksLikeNames(delimiter, rows, first)) {
      return withHeader(delimiter, rows, first);
    }
    if (rows.isEmpty() || (first < rows.size() && !isRawLog(rows.subList(0, first)))) {
      return withoutHeader(delimiter, rows, first);
    }
    throw new UnreadableException(
        "it has no columns that a comma, a tab, a semicolon or a bar sets apart."
            + " Give --delimiter, or --pattern if it is a raw log");
  }

  /** Lines with addresses are no title, even if a later line happens to hold a delimiter. */
  private boolean isRawLog(List<CsvRecord> title) {
    return delimiters.size() > 1
        && title.stream().filter(row -> sniffer.holdsAddress(row.getField(0))).count() > 1;
  }

  private Survey withHeader(char delimiter, List<CsvRecord> rows, int header) {
    List<String> names = new ArrayList<>(cells(rows.get(header)));
    while (names.get(names.size() - 1).isEmpty()) {
      names.remove(names.size() - 1);
    }
    long firstLine = rows.get(header).getStartingLineNumber() + 1;
    List<String> columns = new ArrayList<>(names);
    columns.addAll(JsonInCells.columns(names, rows.subList(header + 1, rows.size())));
    return Survey.declared(format(delimiter, names, firstLine, rows, header), columns);
  }

  private Survey withoutHeader(char delimiter, List<CsvRecord> rows, int first) {
    List<List<String>> data =
        rows.subList(first, rows.size()).stream().map(DelimitedSurvey::cells).toList();
    int width = width(data);
    long firstLine = data.isEmpty() ? 1 : rows.get(first).getStartingLineNumber();
    Format format = format(delimiter, Survey.numbers(width), firstLine, rows, first - 1);
    return Survey.numbered(format, width, data);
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

  private Format format(
      char delimiter, List<String> names, long firstLine, List<CsvRecord> rows, int lastSkipped) {
    // A bound will do: four bytes a character, and every character a doubled quote.
    long chars = 2 * firstLine;
    for (CsvRecord row : rows.subList(0, lastSkipped + 1)) {
      chars += row.getFields().stream().mapToLong(cell -> 2L * cell.length() + 3).sum();
    }
    return new DelimitedFormat(
        encoding, delimiter, quotes, List.copyOf(names), firstLine, 4 * chars);
  }

  private List<CsvRecord> rows(char delimiter, int most) {
    if (delimiters.size() > 1 && delimiter != '\t' && text.indexOf(delimiter) < 0) {
      return List.of();
    }
    // A long IP list has very many cells under the wrong delimiter.
    var anyWidth = CsvRecordHandler.of(handler -> handler.maxFields(text.length() + 1));
    return DelimitedFormat.parser(delimiter, quotes).build(anyWidth, text).stream()
        .filter(row -> !row.getFields().stream().allMatch(String::isBlank))
        .limit(most)
        .toList();
  }

  private boolean isClean(CsvRecord row) {
    return row.getFieldCount() > 1
        && (row.getFields().stream().anyMatch(sniffer::holdsOnlyAddresses)
            || row.getFields().stream().noneMatch(sniffer::holdsAddress));
  }

  /** A title is one cell, which a spreadsheet pads with empty ones. A row of data may be too. */
  private boolean isWide(CsvRecord row) {
    return filledCells(row) > 1
        || (row.getFieldCount() > 1 && !quotes)
        || (row.getFieldCount() > 1 && row.getFields().stream().anyMatch(sniffer::holdsAddress));
  }

  private static boolean isFirstOfItsWidth(List<CsvRecord> rows, int index) {
    return rows.stream()
        .limit(index)
        .allMatch(row -> filledCells(row) < filledCells(rows.get(index)));
  }

  private static long filledCells(CsvRecord row) {
    return row.getFields().stream().filter(cell -> !cell.isBlank()).count();
  }

  private boolean looksLikeNames(char delimiter, List<CsvRecord> rows, int index) {
    List<String> cells = cells(rows.get(index));
    Recognised known = recogniser.among(cells);
    return delimiter != DelimitedFormat.HIVE_DELIMITER
        && known != Recognised.NO_NAMES
        && cells.stream()
            .noneMatch(cell -> NEVER_NAMES.contains(cell) || sniffer.holdsAddress(cell))
        && cells.stream()
            .noneMatch(cell -> cell.matches(known == Recognised.ONE ? "\\d[\\d\\W]*" : "(?s)\\d.*"))
        && rows.stream().noneMatch(row -> sharesAValue(cells, cells(row)));
  }

  /** A header's names do not come again, except all together where files were joined. */
  private static boolean sharesAValue(List<String> row, List<String> other) {
    return !row.equals(other)
        && IntStream.range(0, Math.min(row.size(), other.size()))
            .anyMatch(cell -> !row.get(cell).isEmpty() && row.get(cell).equals(other.get(cell)));
  }

  private static List<String> cells(CsvRecord row) {
    return row.getFields().stream().map(String::strip).toList();
  }
}
