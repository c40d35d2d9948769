package dev.kindred.io.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedWriter;
import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes rows with named columns in any {@link TextFormat}. A cell is text, a number or null. */
public final class RowWriter implements Flushable {
  private final TextFormat format;
  private final List<String> columns;
  private final Writer out;

  /** Writes the header, if the format has one. */
  public RowWriter(TextFormat format, List<String> columns, OutputStream stream)
      throws IOException {
    this.format = format;
    this.columns = columns;
    out = new BufferedWriter(new OutputStreamWriter(stream, UTF_8));
    out.write(format.header(columns));
  }

  public void write(@Nullable Object... cells) throws IOException {
    out.write(format == TextFormat.JSONL ? toJson(cells) : toLine(cells));
    out.write('\n');
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  private String toLine(@Nullable Object[] cells) {
    var line = new StringJoiner(String.valueOf(format.delimiter()));
    for (Object cell : cells) {
      line.add(
          cell instanceof String text ? format.cell(text) : cell == null ? "" : cell.toString());
    }
    return line.toString();
  }

  private String toJson(@Nullable Object[] cells) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    for (int i = 0; i < cells.length; i++) {
      json.putPOJO(columns.get(i), cells[i]);
    }
    return json.toString();
  }
}
