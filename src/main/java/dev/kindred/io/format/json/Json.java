package dev.kindred.io.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.kindred.io.row.ColumnTree;
import dev.kindred.io.row.Row;
import java.io.IOException;

/** Copies the wanted fields of a JSON object into a row. A number keeps all its digits. */
public final class Json {
  private static final int DEEPEST = 100;

  static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS) // Python writes NaN for a missing one.
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(DEEPEST)
                  .maxStringLength(Row.LARGEST)
                  .build())
          .build();

  private Json() {}

  /** Reads text that should be one object and no more. If it is not, the row is malformed. */
  public static void readWhole(String text, ColumnTree columns, Row row) throws IOException {
    try (JsonParser parser = FACTORY.createParser(text)) {
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        throw new JsonParseException(parser, "not an object");
      }
      readValue(parser, columns, row);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "more than one object");
      }
    } catch (JsonProcessingException e) {
      row.setFault(describe(e));
    }
  }

  /** Reads the value at the parser's token. The values in an array all go to the same column. */
  static void readValue(JsonParser parser, ColumnTree column, Row row) throws IOException {
    JsonToken token = parser.currentToken();
    if (!column.isWanted()) {
      parser.skipChildren();
    } else if (token == JsonToken.START_OBJECT) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        readValue(parser, column.field(name), row);
      }
    } else if (token == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        readValue(parser, column, row);
      }
    } else if (column.slot() >= 0 && token != JsonToken.VALUE_NULL && !parser.isNaN()) {
      char[] text = parser.getTextCharacters();
      row.add(column.slot(), text, parser.getTextOffset(), parser.getTextLength());
    }
  }

  /** Says what is wrong, without quoting the text, which is personal data. */
  static String describe(JsonProcessingException e) {
    if (e instanceof StreamConstraintsException) {
      return String.valueOf(e.getMessage()).contains("nesting")
          ? "the JSON is nested more than %d deep".formatted(DEEPEST)
          : "a JSON value is too large";
    }
    return "the JSON is broken";
  }
}
