package dev.kindred.io.format.json;

import dev.kindred.io.format.text.TextEncoding;
import dev.kindred.io.format.text.TextRange;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.RowReader;
import java.io.IOException;
import java.util.List;

/**
 * JSON that is not one record a line: arrays, objects over many lines, or an array inside objects.
 * Several such values may follow each other, as pages of an API do. Nothing marks where the next
 * record begins after broken JSON, so that fails the file.
 *
 * @param envelope the fields that lead to the array of records; none if they are at the top
 */
record JsonDocumentFormat(TextEncoding encoding, List<String> envelope) implements Format {
  @Override
  public String name() {
    return "JSON";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    return new JsonDocumentReader(TextRange.ofLines(extent, encoding).open(), envelope, wanted);
  }

  @Override
  public boolean isSplittable() {
    return false;
  }

  @Override
  public double density() {
    return 0.5;
  }
}
