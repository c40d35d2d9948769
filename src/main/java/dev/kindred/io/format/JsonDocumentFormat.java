package dev.kindred.io.format;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.row.Extent;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Row;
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
    var text = encoding.decode(TextRange.ofLines(extent, encoding).open());
    return new Records(Json.FACTORY.createParser(text), envelope, ColumnTree.of(wanted));
  }

  @Override
  public boolean isSplittable() {
    return false;
  }

  @Override
  public double density() {
    return 0.5;
  }

  private record Records(JsonParser parser, List<String> envelope, ColumnTree columns)
      implements RowReader {
    @Override
    public boolean next(Row row) throws IOException {
      try {
        for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
          if (token == JsonToken.FIELD_NAME) {
            enterOrSkipField(row);
          } else if (isRecord(token)) {
            read(token, row);
            return true;
          }
        }
        return false;
      } catch (JsonProcessingException e) {
        throw new UnreadableException(
            "at %s, %s. The file may be truncated. Only JSON Lines can go on after a bad record"
                .formatted(position(), Json.describe(e)));
      }
    }

    @Override
    public String position() {
      return "line " + parser.currentLocation().getLineNr();
    }

    @Override
    public void close() throws IOException {
      parser.close();
    }

    /** Fails if a field that is skipped holds logins too, as they may be of any other kind. */
    private void enterOrSkipField(Row row) throws IOException {
      String field = parser.currentName();
      String leading = envelope.get(objectsAround(context()) - 1);
      if (field.equals(leading)) {
        return;
      }
      int depth = context().getNestingDepth();
      do {
        if (parser.nextToken() == JsonToken.START_OBJECT && context().getParent().inArray()) {
          row.clear();
          Json.readValue(parser, columns, row);
          if (row.seemsFilled()) {
            throw new UnreadableException(
                "it has logins under both '%s' and '%s'. Save those that you mean as one list"
                    .formatted(leading, field));
          }
        }
      } while (context().getNestingDepth() > depth);
    }

    private boolean isRecord(JsonToken token) {
      if (token == JsonToken.START_OBJECT) {
        return objectsAround(context().getParent()) == envelope.size();
      }
      boolean listed = context().inArray() || context().inRoot();
      return token.isScalarValue() && listed && objectsAround(context()) == envelope.size();
    }

    private void read(JsonToken token, Row row) throws IOException {
      row.clear();
      long start = parser.currentTokenLocation().getCharOffset();
      Json.readValue(parser, columns, row);
      if (token != JsonToken.START_OBJECT) {
        row.setFault("it is not a JSON object");
      } else if (parser.currentLocation().getCharOffset() - start > Row.LARGEST) {
        row.setFault(Row.TOO_LARGE);
      }
    }

    private JsonStreamContext context() {
      return parser.getParsingContext();
    }

    private static int objectsAround(JsonStreamContext context) {
      return context.inRoot()
          ? 0
          : (context.inObject() ? 1 : 0) + objectsAround(context.getParent());
    }
  }
}
