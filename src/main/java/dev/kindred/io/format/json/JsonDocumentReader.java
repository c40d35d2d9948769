package dev.kindred.io.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.kindred.io.format.text.LineBuffer;
import dev.kindred.io.fs.UnreadableException;
import dev.kindred.io.row.BulkInputStream;
import dev.kindred.io.row.LocatedRows;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.RowReader;
import dev.kindred.io.row.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;

/**
 * Reads the records of a JSON document.
 *
 * <p>Jackson follows the document's structure. It is given the text only up to the next closing
 * brace, so when it has read a record it has seen nothing more. The records after that one go to
 * the {@link JsonScanner} for as long as they match. Jackson never sees those, and is in the same
 * state after them as it was before.
 */
final class JsonDocumentReader implements RowReader {
  private static final int WINDOW = 64 << 10;

  private final InputStream in;
  private final List<String> envelope;
  private final JsonScanner scanner;
  private final JsonParser parser;
  private boolean afterRecord;

  // text[position..limit) is unread, and a zero follows it.
  private final byte[] text = new byte[WINDOW + 1 + JsonScanner.SLACK];
  private int position;
  private int limit;

  /** The line feeds that Jackson has not seen, once n rows of the batch are taken. */
  private final long[] unseenLines = new long[JsonScanner.BATCH_ROWS + 1];

  JsonDocumentReader(InputStream in, List<String> envelope, List<String> wanted)
      throws IOException {
    this.in = in;
    this.envelope = envelope;
    scanner = new JsonScanner(wanted);
    parser =
        Json.FACTORY.createParser(
            new InputStreamReader(new UpToBrace(), Utf8.markingDecoder(UTF_8)));
  }

  @Override
  public boolean next(Row row) throws IOException {
    if (ahead().left() == 0 && afterRecord) {
      locate();
    }
    if (ahead().left() == 0) {
      return parse(row);
    }
    ahead().take(row);
    return true;
  }

  @Override
  public LocatedRows ahead() {
    return scanner.rows();
  }

  @Override
  public String position() {
    return "line " + (parser.currentLocation().getLineNr() + unseenLines[ahead().taken()]);
  }

  @Override
  public void close() throws IOException {
    try (in) {
      parser.close();
    }
  }

  private void locate() throws IOException {
    unseenLines[0] = unseenLines[ahead().taken()];
    if (limit - position < WINDOW / 2) {
      readMore();
    }
    int commas = context().inArray() ? 1 : 0;
    int count = 0;
    for (; count < JsonScanner.BATCH_ROWS; count++) {
      int start = position;
      int commasFound = 0;
      int lineFeeds = 0;
      for (; isSpace(text[start]) || text[start] == ','; start++) {
        commasFound += text[start] == ',' ? 1 : 0;
        lineFeeds += text[start] == '\n' ? 1 : 0;
      }
      int end =
          commasFound == commas ? scanner.scan(text, start, limit, count) : JsonValues.NO_MATCH;
      if (end == JsonValues.NO_MATCH) {
        if (count == 0) {
          scanner.learn(text, start, limit);
        }
        break;
      }
      scanner.accept(text);
      position = end;
      unseenLines[count + 1] = unseenLines[count] + lineFeeds + scanner.lineFeeds();
    }
    ahead().reset(text, count);
  }

  private static boolean isSpace(byte character) {
    return character == ' ' || character == '\t' || LineBuffer.isLineEnd(character);
  }

  private void readMore() throws IOException {
    int unread = limit - position;
    System.arraycopy(text, position, text, 0, unread);
    position = 0;
    limit = unread + in.readNBytes(text, unread, WINDOW - unread);
    text[limit] = 0;
  }

  private boolean parse(Row row) throws IOException {
    afterRecord = false;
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
        Json.readValue(parser, scanner.columns(), row);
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
    Json.readValue(parser, scanner.columns(), row);
    if (token != JsonToken.START_OBJECT) {
      row.setFault("it is not a JSON object");
    } else if (parser.currentLocation().getCharOffset() - start > Row.LARGEST) {
      row.setFault(Row.TOO_LARGE);
    }
    afterRecord = token == JsonToken.START_OBJECT && !context().inObject();
  }

  private JsonStreamContext context() {
    return parser.getParsingContext();
  }

  private static int objectsAround(JsonStreamContext context) {
    return context.inRoot() ? 0 : (context.inObject() ? 1 : 0) + objectsAround(context.getParent());
  }

  /** The unread text, in reads that end at the next closing brace. */
  private final class UpToBrace extends BulkInputStream {
    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (position == limit) {
        readMore();
      }
      int count = 0;
      while (count < length && position < limit) {
        if ((into[offset + count++] = text[position++]) == '}') {
          break;
        }
      }
      return count == 0 ? -1 : count;
    }
  }
}
