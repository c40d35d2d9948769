package dev.kindred.io.format.delimited;

import dev.kindred.address.AddressSniffer;
import dev.kindred.bytes.Slice;
import dev.kindred.io.format.text.LineBuffer;
import dev.kindred.io.format.text.LineReader;
import dev.kindred.io.format.text.TextRange;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.row.LocatedRows;
import dev.kindred.io.row.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads delimited text. {@link PlainLines} takes nearly every line, and the others are parsed. */
final class DelimitedReader extends LineReader {
  private static final String ABOUT_QUOTES =
      "A cell may have been cut short. If this file writes a quote as \\\", give --escape '\\'."
          + " If its quotes are ordinary characters, give --no-quotes";

  private final Dialect dialect;
  private final int[] slotOfCell;
  private final CellParser cells;
  private final RepeatedHeaders headers;
  private final @Nullable PlainLines plain;
  private final AddressSniffer addresses = new AddressSniffer();
  private final Slice view = new Slice();

  DelimitedReader(DelimitedFormat format, TextRange range, int[] slotOfCell) throws IOException {
    super(range);
    this.slotOfCell = slotOfCell;
    dialect = format.dialect();
    cells = new CellParser(dialect);
    headers = new RepeatedHeaders(format, slotOfCell);
    plain =
        dialect.hasAsciiDelimiter() && slotOfCell.length > 0
            ? new PlainLines(dialect, slotOfCell, headers, lines)
            : null;
    for (int i = 0; range.from() == 0 && i < format.headerLines() && lines.hasLine(); i++) {
      lines.consumeLine(lines.lineEnd());
    }
  }

  @Override
  public @Nullable LocatedRows ahead() {
    return plain == null ? null : plain.rows();
  }

  @Override
  protected void locate(Row row) {
    if (plain != null) {
      plain.locate(row);
    }
  }

  @Override
  protected boolean parse(Row row) throws IOException {
    boolean filled = readCells(row);
    while (cells.quoteIsOpen() && !isEndless() && lines.readMore()) {
      if (lines.hasDroppedLine()) {
        throw endlessRow();
      }
      filled = readCells(row);
    }
    if (isEndless()) {
      throw endlessRow();
    }
    int from = lines.position();
    int to = cells.quoteIsOpen() ? lines.limit() : cells.position();
    lines.consume(to, cells.lines());
    if (cells.hasTextAfterQuote()) {
      row.setFault("text follows a closing quote. " + ABOUT_QUOTES, cells.lines());
    } else if (cells.quoteIsOpen()) {
      row.setFault("a quote is never closed. " + ABOUT_QUOTES, cells.lines());
    } else {
      return filled && !isHeader(from, to, row);
    }
    return true;
  }

  /** Returns false if every cell is blank. */
  private boolean readCells(Row row) {
    row.clear();
    cells.begin(lines.bytes(), lines.position(), lines.limit());
    boolean filled = false;
    int index = 0;
    for (; cells.next(); index++) {
      Slice cell = cells.cell();
      boolean blank = LineBuffer.isBlank(cell.array(), cell.from(), cell.to());
      filled |= !blank;
      if (index >= slotOfCell.length) {
        if (!blank) {
          addFurtherCell(cell, row);
        }
      } else if (slotOfCell[index] >= 0) {
        row.add(slotOfCell[index], cell);
        if (cells.lines() > 0 && row.holdsAddresses(slotOfCell[index])) {
          checkList(cell, row);
        }
      }
    }
    for (; index < slotOfCell.length; index++) {
      checkAbsent(slotOfCell[index], row);
    }
    return filled;
  }

  /** A cell that a short row lacks is blank, unless that would make a login a success. */
  private static void checkAbsent(int slot, Row row) {
    for (int outcome : row.outcomeSlots()) {
      if (outcome == slot && row.seemsFilled() && row.fault() == null) {
        row.setFault(
            "it ends before its outcome, so it may be a failed login that was cut short."
                + " If the outcome is blank, write the delimiters up to it");
      }
    }
  }

  /** A list may take several lines. But if they have the shape of rows, they were rows. */
  private void checkList(Slice cell, Row row) {
    int breaks = 0;
    int delimiters = 0;
    for (int i = 0; i < cell.length(); i++) {
      breaks += cell.at(i) == '\n' ? 1 : 0;
      delimiters += cell.at(i) == dialect.delimiter() ? 1 : 0;
    }
    if (breaks > 0
        && delimiters >= (slotOfCell.length - 1) * Math.max(breaks - 1, 1)
        && cell.at(0) != '['
        && !addresses.holdsOnlyAddresses(cell.toString())) {
      row.setFault("an IP cell has a line break in it, " + Row.STRAY_QUOTE, breaks + 1);
    }
  }

  /** Cells beyond the header continue a list of addresses in the last column. */
  private void addFurtherCell(Slice cell, Row row) {
    int last = slotOfCell.length == 0 ? -1 : slotOfCell[slotOfCell.length - 1];
    if (last >= 0 && row.holdsAddresses(last) && addresses.beginsWithAddress(row.get(last, view))) {
      row.add(last, cell);
    } else if (row.fault() == null) {
      row.setFault("it has more cells than the file's %d columns".formatted(slotOfCell.length));
    }
  }

  /** Fails for a header with other columns. Skipping it would misread all the rows below it. */
  private boolean isHeader(int from, int to, Row row) throws IOException {
    RepeatedHeaders.Kind kind = headers.kindOf(lines.bytes(), from, to, row);
    if (kind == RepeatedHeaders.Kind.OTHER_COLUMNS) {
      throw new UnreadableException(
          "at %s, a second header has other columns than the first. If files were joined, give them one by one"
              .formatted(position()));
    }
    return kind == RepeatedHeaders.Kind.SAME_COLUMNS;
  }

  private boolean isEndless() {
    return cells.quoteIsTooLong()
        || (cells.quoteIsOpen() && cells.position() - lines.position() > Row.LARGEST);
  }

  private UnreadableException endlessRow() throws IOException {
    return new UnreadableException(
        "at %s, a quote is never closed, or holds over 4 MiB of lines. %s"
            .formatted(position(), ABOUT_QUOTES));
  }
}
