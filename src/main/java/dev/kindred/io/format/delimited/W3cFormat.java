package dev.kindred.io.format.delimited;

import dev.kindred.io.format.text.SingleLineReader;
import dev.kindred.io.format.text.TextEncoding;
import dev.kindred.io.format.text.TextRange;
import dev.kindred.io.format.text.TextSample;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Survey;
import dev.kindred.io.row.Utf8;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The W3C extended log format, as IIS and many proxies write it. Lines that begin with {@code #}
 * are directives, and {@code #Fields:} names the columns of the lines below it.
 */
public record W3cFormat(TextEncoding encoding) implements Format {
  private static final String FIELDS = "#Fields:";

  /** Where logs were joined, a byte-order mark may lie in front of a directive. */
  private static final byte FIRST_BYTE_OF_MARK = (byte) 0xef;

  /** Returns the log's columns, if the directives at its top name them. */
  public static Optional<Survey> survey(TextSample sample) {
    if (!sample.text().startsWith("#")) {
      return Optional.empty();
    }
    return sample
        .text()
        .lines()
        .takeWhile(line -> line.startsWith("#") || line.isBlank())
        .filter(line -> line.startsWith(FIELDS))
        .map(W3cFormat::names)
        .filter(names -> names.size() > 1) // With commas between them, the file is CSV.
        .reduce((earlier, later) -> later)
        .map(names -> Survey.declared(new W3cFormat(sample.encoding()), names));
  }

  @Override
  public String name() {
    return "W3C log";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    return new Rows(TextRange.ofLines(extent, encoding), wanted);
  }

  /** The columns change within a file when its server is set to log other ones. */
  @Override
  public boolean isSplittable() {
    return false;
  }

  @Override
  public boolean spellsOutNull() {
    return true;
  }

  @Override
  public double density() {
    return 0.5;
  }

  private static List<String> names(String directive) {
    return List.of(directive.substring(FIELDS.length()).strip().split("\\s+"));
  }

  private static final class Rows extends SingleLineReader {
    private final List<String> wanted;
    private int[] slotOfCell = {};
    private @Nullable String missing;

    // The standard puts strings in quotes, but IIS does not, and writes whatever a client sent.
    // So each line is tried in several dialects, until it has the right number of cells.
    private final List<CellParser> parsers = new ArrayList<>();

    Rows(TextRange range, List<String> wanted) throws IOException {
      super(range);
      this.wanted = wanted;
      for (char delimiter : new char[] {' ', '\t'}) {
        parsers.add(new CellParser(new Dialect(delimiter, true, '"')));
        parsers.add(new CellParser(new Dialect(delimiter, false, '"')));
      }
    }

    @Override
    protected boolean parseLine(byte[] text, int from, int to, Row row) throws IOException {
      if (text[from] == '#' || text[from] == FIRST_BYTE_OF_MARK) {
        String line = Utf8.decode(text, from, to).replace("\ufeff", "");
        if (line.startsWith("#")) {
          readDirective(line);
          return false;
        }
      }
      if (missing != null) {
        row.setFault("the #Fields line above it has no '%s'".formatted(missing));
      } else if (parsers.stream().noneMatch(parser -> fits(parser, from, row))) {
        row.setFault(
            "it does not have the %d cells that #Fields names".formatted(slotOfCell.length));
      }
      return true;
    }

    private void readDirective(String line) {
      if (line.startsWith(FIELDS)) {
        List<String> names = names(line);
        slotOfCell = DelimitedFormat.slotsOf(names, wanted);
        missing = wanted.stream().filter(name -> !names.contains(name)).findFirst().orElse(null);
      }
    }

    private boolean fits(CellParser parser, int from, Row row) {
      row.clear();
      parser.begin(lines.bytes(), from, lines.position());
      int cells = 0;
      for (; parser.next(); cells++) {
        if (cells >= slotOfCell.length && !parser.cell().isEmpty()) {
          return false;
        }
        if (cells < slotOfCell.length && slotOfCell[cells] >= 0) {
          row.add(slotOfCell[cells], parser.cell());
        }
      }
      return cells >= slotOfCell.length && !parser.quoteIsOpen() && !parser.hasTextAfterQuote();
    }
  }
}
