package dev.kindred.io.format;

import dev.kindred.bytes.Slice;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Recognised;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Reads files split by split, as tasks would. */
final class Splits {
  static final ColumnRecogniser USER_AND_IP =
      names -> names.contains("ip") ? Recognised.BOTH : Recognised.NEITHER;

  private Splits() {}

  static Extent whole(Path file) throws IOException {
    return Extent.whole(Place.parse(file.toString(), new Configuration(false)), Files.size(file));
  }

  /**
   * Returns the cells of each row. A malformed row gives its place and its fault instead, and a
   * failure gives its message and ends the list. The second column is the IP's.
   */
  static List<List<String>> read(Path file, Format format, int splitBytes, List<String> columns)
      throws IOException {
    Extent whole = whole(file);
    long length = whole.fileLength();
    long step = format.isSplittable() ? splitBytes : length;
    List<List<String>> rows = new ArrayList<>();
    for (long start = 0; start < length; start += step) {
      long end = Math.min(start + step, length);
      var extent =
          new Extent(whole.file(), length, whole.fingerprint(), whole.compression(), start, end);
      try (RowReader reader = format.open(extent, columns)) {
        var row = new Row(columns.size(), 1);
        while (reader.next(row)) {
          rows.add(
              row.fault() == null
                  ? cells(row, columns.size())
                  : List.of(reader.position(), row.fault(), "rows: " + row.faultyRows()));
        }
      } catch (UnreadableException e) {
        rows.add(List.of(String.valueOf(e.getMessage())));
        break;
      }
    }
    return rows;
  }

  static List<List<String>> read(Path file, int splitBytes, List<String> columns)
      throws IOException {
    return read(file, survey(file, FormatOptions.DEFAULT), splitBytes, columns);
  }

  static Format survey(Path file, FormatOptions options) throws IOException {
    return Formats.survey(whole(file), options, USER_AND_IP).format();
  }

  static List<String> cells(Row row, int slots) {
    return IntStream.range(0, slots)
        .mapToObj(slot -> row.get(slot, new Slice()).toString())
        .toList();
  }

  /** Replaces a few short stretches of a text with some of these pieces. */
  static String damaged(String text, List<String> pieces, Random random) {
    var damaged = new StringBuilder(text);
    for (int edits = 1 + random.nextInt(6); edits > 0; edits--) {
      int at = random.nextInt(damaged.length());
      damaged.replace(at, at + random.nextInt(3), pieces.get(random.nextInt(pieces.size())));
    }
    return damaged.toString();
  }
}
