package dev.kindred.io.format.binary;

import dev.kindred.bytes.Slice;
import dev.kindred.io.format.text.TextEncoding;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Survey;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.util.ReflectionUtils;

/** A SequenceFile whose values are rows of Hive text. */
public record SequenceFileFormat(TextEncoding encoding, char delimiter) implements Format {
  private static final int SAMPLE_ROWS = 500;
  private static final int SAMPLE_COLUMNS = 200;

  public Survey survey(Extent file) throws IOException {
    List<List<String>> rows = new ArrayList<>();
    int width = 0;
    try (var reader = new Rows(file, this, Survey.numbers(SAMPLE_COLUMNS))) {
      var row = new Row(SAMPLE_COLUMNS);
      while (rows.size() < SAMPLE_ROWS && reader.next(row)) {
        int cells = Math.min(reader.cells, SAMPLE_COLUMNS);
        rows.add(
            IntStream.range(0, cells).mapToObj(i -> row.get(i, new Slice()).toString()).toList());
        width = Math.max(width, cells);
      }
    }
    return Survey.numbered(this, width, rows);
  }

  @Override
  public String name() {
    return "SequenceFile";
  }

  @Override
  public RowReader open(Extent extent, List<String> wanted) throws IOException {
    extent.checkUnchanged();
    return new Rows(extent, this, wanted);
  }

  @Override
  public boolean spellsOutNull() {
    return true;
  }

  private static final class Rows implements RowReader {
    private final Extent extent;
    private final SequenceFile.Reader reader;
    private final CharsetDecoder decoder;
    private final char delimiter;
    private final int[] slotOfCell;
    private final Writable key;
    private final Text value = new Text();
    private final boolean startsInside;
    private long offset;
    private int cells;

    Rows(Extent extent, SequenceFileFormat format, List<String> wanted) throws IOException {
      this.extent = extent;
      decoder = format.encoding.newDecoder();
      delimiter = format.delimiter;
      int widest = wanted.stream().mapToInt(Integer::parseInt).max().orElse(0);
      slotOfCell = Survey.numbers(widest).stream().mapToInt(wanted::indexOf).toArray();
      Configuration conf = extent.file().fs().getConf();
      reader =
          new SequenceFile.Reader(
              conf,
              SequenceFile.Reader.stream(extent.file().open()),
              SequenceFile.Reader.length(extent.fileLength()));
      if (!reader.getValueClassName().equals(Text.class.getName())) {
        reader.close();
        throw new UnreadableException(
            "its values are %s, not text".formatted(reader.getValueClassName()));
      }
      key = ReflectionUtils.newInstance(reader.getKeyClass().asSubclass(Writable.class), conf);
      if (extent.start() > reader.getPosition()) {
        reader.sync(extent.start());
      }
      startsInside = reader.getPosition() < extent.end();
    }

    @Override
    public boolean next(Row row) throws IOException {
      offset = reader.getPosition();
      extent.reached(offset);
      if (!startsInside) {
        return false;
      }
      if (!reader.next(key, value)) {
        if (offset < extent.fileLength()) { // Hadoop takes a cut block for the end.
          throw new EOFException("it ends inside a block");
        }
        return false;
      }
      if (offset >= extent.end() && reader.syncSeen()) {
        return false;
      }
      split(decoder.decode(ByteBuffer.wrap(value.getBytes(), 0, value.getLength())), row);
      return true;
    }

    @Override
    public String position() {
      return "byte " + offset;
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }

    private void split(CharBuffer line, Row row) {
      row.clear();
      cells = 0;
      char[] text = line.array();
      int start = 0;
      for (int at = 0; at <= line.limit(); at++) {
        if (at == line.limit() || text[at] == delimiter) {
          if (cells < slotOfCell.length && slotOfCell[cells] >= 0) {
            row.add(slotOfCell[cells], text, start, at - start);
          }
          cells++;
          start = at + 1;
        }
      }
      if (value.getLength() > Row.LARGEST) {
        row.setFault(Row.TOO_LARGE);
      }
    }
  }
}
