package dev.kindred.io.format.json;

import static dev.kindred.io.format.json.JsonValues.NO_MATCH;
import static dev.kindred.io.format.json.JsonValues.endOfBareValue;
import static dev.kindred.io.format.json.JsonValues.endOfString;
import static dev.kindred.io.format.json.JsonValues.isBareValue;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.kindred.bytes.Words;
import dev.kindred.io.row.ColumnTree;
import dev.kindred.io.row.LocatedRows;
import dev.kindred.io.row.Row;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The fast path of JSON, which locates the wanted values of records that resemble earlier ones.
 *
 * <p>The records of a log differ in their values, but the text between two values, such as {@code
 * ,"ip":"}, comes again and again. What such text means depends only on the objects and arrays that
 * are open in front of it. So Jackson parses a record once, and each stretch between its values is
 * remembered as a {@link Step}. Later records are matched step by step, and only their strings,
 * numbers and literals are read here. Any record that does not match is left to Jackson.
 */
final class JsonScanner {
  /** This many bytes after the text must be readable. */
  static final int SLACK = 2 * Long.BYTES;

  static final int BATCH_ROWS = 512;

  private static final int MOST_LESSONS = 2000;
  private static final int MOST_STEPS = 10_000;
  private static final int MOST_CHOICES = 32;
  private static final int LONGEST_STEP = 1 << 10;

  /** A place in a record: its beginning, or just after a value. */
  private static final class State {
    Step[] choices = {};
  }

  /**
   * The text up to the next value, with its opening quote if it is a string.
   *
   * @param low the first word of the text, of which {@code lowMask} covers the bytes that it has
   * @param slot where that value goes, or -1
   * @param next the state after that value; null if the text ends the record
   */
  @SuppressWarnings("ArrayRecordComponent") // Steps are never compared as records.
  private record Step(
      byte[] text,
      long low,
      long lowMask,
      long high,
      long highMask,
      int lineFeeds,
      boolean opensString,
      int slot,
      @Nullable State next) {
    static Step of(byte[] text, int slot, @Nullable State next) {
      int rest = Math.max(text.length - Long.BYTES, 0);
      return new Step(
          text,
          Words.head(text, 0, text.length),
          Words.lowBytes(text.length),
          Words.head(text, Long.BYTES, rest),
          Words.lowBytes(rest),
          (int) IntStream.range(0, text.length).filter(at -> text[at] == '\n').count(),
          text[text.length - 1] == '"',
          slot,
          next);
    }

    boolean isAt(byte[] record, int at, int limit) {
      int end = at + text.length;
      return end <= limit
          && (Words.get(record, at) & lowMask) == low
          && (Words.get(record, at + Long.BYTES) & highMask) == high
          && (text.length <= SLACK || Arrays.equals(record, at, end, text, 0, text.length))
          && (opensString || next == null || isBareValue(record[end]));
    }
  }

  private final ColumnTree columns;
  private final State beginning = new State();
  private final Map<List<Optional<String>>, State> states = new HashMap<>();
  private int lessons;
  private int steps;
  private boolean lacksStep;

  // Slot s of row r lies between fences[r * stride + 2s] and the next fence.
  private final int stride;
  private final int[] fences;
  private final LocatedRows rows;

  /**
   * The last fence, the start and the end of each value of this record that is not its slot's
   * first.
   */
  private final IntArrayList furtherEntries = new IntArrayList();

  private int lineFeeds;

  JsonScanner(List<String> wanted) {
    columns = ColumnTree.of(wanted);
    stride = 2 * wanted.size();
    fences = new int[BATCH_ROWS * stride];
    rows =
        new LocatedRows(
            fences,
            stride,
            IntStream.range(0, wanted.size()).map(slot -> 2 * slot).toArray(),
            false);
  }

  ColumnTree columns() {
    return columns;
  }

  LocatedRows rows() {
    return rows;
  }

  /** Returns the number of line feeds inside the record that was last scanned. */
  int lineFeeds() {
    return lineFeeds;
  }

  /**
   * Locates the record at {@code from} as a row of the next batch, and returns where it ends or
   * {@link JsonValues#NO_MATCH}. A control character must lie at {@code limit} or before it.
   */
  int scan(byte[] text, int from, int limit, int row) {
    int first = row * stride;
    for (int fence = first; fence < first + stride; fence += 2) {
      fences[fence] = -1;
      fences[fence + 1] = 0;
    }
    furtherEntries.clear();
    lineFeeds = 0;
    int lastSlot = -1;
    int at = from;
    for (State state = beginning; ; ) {
      Step step = stepAt(state, text, at, limit);
      if (step == null) {
        return NO_MATCH;
      }
      at += step.text.length;
      lineFeeds += step.lineFeeds;
      state = step.next;
      if (state == null) {
        return at;
      }
      int end = step.opensString ? endOfString(text, at, step.slot < 0) : endOfBareValue(text, at);
      if (end == NO_MATCH) {
        return NO_MATCH;
      }
      if (step.slot >= 0 && end > at && (step.opensString || text[at] != 'n')) {
        int fence = first + 2 * step.slot;
        if (fences[fence + 1] == 0) {
          fences[fence] = at - 1;
          fences[fence + 1] = end;
        } else if (step.slot == lastSlot) {
          furtherEntries.add(fence + 1);
          furtherEntries.add(at);
          furtherEntries.add(end);
        } else {
          return NO_MATCH;
        }
        lastSlot = step.slot;
      }
      at = step.opensString ? end + 1 : end;
    }
  }

  /**
   * Keeps the record that was last scanned. The further entries of its arrays are moved up to the
   * first, which overwrites the text between them.
   */
  void accept(byte[] text) {
    for (int i = 0; i < furtherEntries.size(); i += 3) {
      int fence = furtherEntries.getInt(i);
      int from = furtherEntries.getInt(i + 1);
      int length = furtherEntries.getInt(i + 2) - from;
      text[fences[fence]] = Row.ENTRY_SEPARATOR;
      System.arraycopy(text, from, text, fences[fence] + 1, length);
      fences[fence] += 1 + length;
    }
  }

  /** Learns the steps of the record at {@code from}, if it was for want of one that it failed. */
  void learn(byte[] text, int from, int limit) throws IOException {
    if (!lacksStep || lessons == MOST_LESSONS || text[from] != '{') {
      return;
    }
    lacksStep = false;
    lessons++;
    try (JsonParser parser = Json.FACTORY.createParser(text, from, limit - from)) {
      State state = beginning;
      int at = from;
      while (at != NO_MATCH) {
        JsonToken token = parser.nextToken();
        int start = from + (int) parser.currentTokenLocation().getByteOffset();
        if (parser.getParsingContext().inRoot()) {
          addStep(state, Arrays.copyOfRange(text, at, start + 1), -1, null);
          return;
        }
        if (token.isScalarValue()) {
          boolean string = token == JsonToken.VALUE_STRING;
          List<Optional<String>> path = pathOf(parser.getParsingContext());
          State next = states.computeIfAbsent(path, unused -> new State());
          int end = string ? endOfString(text, start + 1, true) : endOfBareValue(text, start);
          if (!addStep(
              state,
              Arrays.copyOfRange(text, at, string ? start + 1 : start),
              slotOf(path),
              next)) {
            return;
          }
          state = next;
          at = string && end != NO_MATCH ? end + 1 : end;
        }
      }
    } catch (JsonProcessingException cutOrBroken) {
      // The steps up to there are right. What is broken is reported when Jackson reads the record.
    }
  }

  private @Nullable Step stepAt(State state, byte[] text, int at, int limit) {
    for (Step step : state.choices) {
      if (step.isAt(text, at, limit)) {
        return step;
      }
    }
    lacksStep = true;
    return null;
  }

  /** Returns false if there is no room for it. */
  private boolean addStep(State state, byte[] text, int slot, @Nullable State next) {
    if (Arrays.stream(state.choices).anyMatch(step -> Arrays.equals(step.text, text))) {
      return true;
    }
    if (steps == MOST_STEPS || state.choices.length == MOST_CHOICES || text.length > LONGEST_STEP) {
      return false;
    }
    steps++;
    state.choices = Arrays.copyOf(state.choices, state.choices.length + 1);
    state.choices[state.choices.length - 1] = Step.of(text, slot, next);
    return true;
  }

  /** Returns the field of each open object, and nothing for each open array, from the outside. */
  private static List<Optional<String>> pathOf(JsonStreamContext context) {
    if (context.inRoot()) {
      return new ArrayList<>();
    }
    List<Optional<String>> path = pathOf(context.getParent());
    path.add(context.inArray() ? Optional.empty() : Optional.of(context.getCurrentName()));
    return path;
  }

  private int slotOf(List<Optional<String>> path) {
    ColumnTree column = columns;
    for (Optional<String> field : path) {
      column = field.map(column::field).orElse(column);
    }
    return column.slot();
  }
}
