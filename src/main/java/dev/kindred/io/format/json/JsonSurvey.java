package dev.kindred.io.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.kindred.address.AddressSniffer;
import dev.kindred.io.format.text.TextSample;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.ColumnTree;
import dev.kindred.io.row.Format;
import dev.kindred.io.row.Recognised;
import dev.kindred.io.row.Row;
import dev.kindred.io.row.Survey;
import dev.kindred.io.row.Survey.Naming;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds where the records are in the beginning of a JSON file, and which fields they have. */
public final class JsonSurvey {
  private static final int SAMPLE_LINES = 2000;
  private static final int MOST_COLUMNS = 2000;
  private static final Pattern START = Pattern.compile("\\s*(\\{\\s*([\"}]|$)|\\[\\s*([{\\]]|$))");

  // Every field with a plain value, those of them that are outside arrays of objects, and the
  // fields of the objects in each array that is not itself in an array.
  private final Set<String> all = new LinkedHashSet<>();
  private final Set<String> outsideArrays = new LinkedHashSet<>();
  private final Map<List<String>, Set<String>> arrays = new LinkedHashMap<>();

  private final AddressSniffer sniffer = new AddressSniffer();
  private int topObjects;
  private boolean addressOutsideArrays;

  private JsonSurvey() {}

  /**
   * Says whether text begins as an object or an array of them does, or has one on its next line.
   */
  public static boolean isJson(String text) throws IOException {
    String stripped = text.stripLeading();
    return START.matcher(text).lookingAt()
        || hasObjectAsSecondLine(stripped)
        || secondLine(stripped).startsWith("[{\"");
  }

  public static Survey survey(TextSample sample, ColumnRecogniser recogniser) throws IOException {
    String text = sample.text();
    var survey = new JsonSurvey();
    List<String> lines = text.lines().filter(line -> !line.isBlank()).limit(SAMPLE_LINES).toList();
    boolean byLine = isOneRecordALine(text.stripLeading());
    for (String values : byLine ? lines : List.of(text)) {
      survey.add(values);
    }
    List<String> envelope = survey.envelope(recogniser);
    Format format =
        byLine && envelope.isEmpty()
            ? new JsonLinesFormat(sample.encoding())
            : new JsonDocumentFormat(sample.encoding(), envelope);
    Set<String> columns = survey.arrays.getOrDefault(envelope, survey.all);
    return new Survey(format, List.copyOf(columns), Naming.SAMPLED, List.of());
  }

  /** Returns the fields of objects, each of which is in a text of its own. */
  public static Set<String> fieldsOf(List<String> objects) {
    var survey = new JsonSurvey();
    objects.forEach(survey::add);
    return survey.all;
  }

  /** A first line that is broken must not hide that the others are records. */
  private static boolean isOneRecordALine(String text) throws IOException {
    String first = text.lines().findFirst().orElse("").strip();
    return isObject(first) || (!first.endsWith("[") && hasObjectAsSecondLine(text));
  }

  private static boolean hasObjectAsSecondLine(String text) throws IOException {
    String second = secondLine(text);
    return second.stripLeading().startsWith("{") && isObject(second);
  }

  private static String secondLine(String text) {
    return text.lines().skip(1).filter(line -> !line.isBlank()).findFirst().orElse("");
  }

  private static boolean isObject(String line) throws IOException {
    var row = new Row(0);
    Json.readWhole(line, ColumnTree.of(List.of()), row);
    return row.fault() == null;
  }

  private List<String> envelope(ColumnRecogniser recogniser) {
    List<String> best = List.of();
    Recognised surest = recogniser.among(List.copyOf(outsideArrays));
    for (var array : arrays.entrySet()) {
      Recognised known = recogniser.among(List.copyOf(array.getValue()));
      if (known.isSurerThan(surest) && known.isSurerThan(Recognised.NEITHER)) {
        surest = known;
        best = array.getKey();
      }
    }
    if (surest.isSurerThan(Recognised.NEITHER) || topObjects > 1 || addressOutsideArrays) {
      return best;
    }
    // One object that is no login itself wraps records with unknown fields, or an empty page.
    return arrays.entrySet().stream()
        .max(Comparator.comparingInt(array -> array.getValue().size()))
        .map(Map.Entry::getKey)
        .orElse(best);
  }

  private void add(String values) {
    try (JsonParser parser = Json.FACTORY.createParser(values)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.START_OBJECT) { // At the top, or in an array there.
          topObjects++;
          addValue(parser, new ArrayList<>(), -1);
        }
      }
    } catch (JsonProcessingException cutOrBroken) {
      // The sample may end anywhere. What is really broken is reported when it is read.
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  /** {@code arrayDepth} is the length of the path of the outermost array around, or -1. */
  private void addValue(JsonParser parser, List<String> path, int arrayDepth) throws IOException {
    if (parser.currentToken() == JsonToken.START_OBJECT) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        path.add(name);
        addValue(parser, path, arrayDepth);
        path.remove(path.size() - 1);
      }
    } else if (parser.currentToken() == JsonToken.START_ARRAY) {
      if (parser.nextToken() == JsonToken.END_ARRAY && arrayDepth < 0) {
        arrays.computeIfAbsent(List.copyOf(path), unused -> new LinkedHashSet<>());
        addField(path, -1);
      }
      for (; parser.currentToken() != JsonToken.END_ARRAY; parser.nextToken()) {
        addValue(parser, path, arrayDepth < 0 ? path.size() : arrayDepth);
      }
    } else {
      boolean outside = arrayDepth < 0 || arrayDepth == path.size();
      addressOutsideArrays |=
          outside && topObjects == 1 && sniffer.holdsOnlyAddresses(parser.getText());
      addField(path, outside ? -1 : arrayDepth);
    }
  }

  private void addField(List<String> path, int arrayDepth) {
    if (all.size() >= MOST_COLUMNS) {
      return;
    }
    all.add(String.join(".", path));
    if (arrayDepth < 0) {
      outsideArrays.add(String.join(".", path));
    } else {
      arrays
          .computeIfAbsent(
              List.copyOf(path.subList(0, arrayDepth)), unused -> new LinkedHashSet<>())
          .add(String.join(".", path.subList(arrayDepth, path.size())));
    }
  }
}
