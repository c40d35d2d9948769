package dev.kindred.address;

import dev.kindred.bytes.Slice;
import dev.kindred.bytes.Words;
import dev.kindred.model.IdText;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rules for keys that are not addresses: which cells are arrays, and which are plain. */
public final class OpaqueKeys {
  /** Sets apart the elements of an array in a cell, as it does in Hive's text. */
  private static final char ELEMENT_SEPARATOR = '\2';

  /**
   * What looks like a key and is none: the MD5, SHA-1 and SHA-256 of an empty text, the ids that
   * phones give in place of their own, and further ways to write nothing.
   */
  private static final Slice[] STAND_INS =
      Stream.of(
              "d41d8cd98f00b204e9800998ecf8427e",
              "da39a3ee5e6b4b0d3255bfef95601890afd80709",
              "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855",
              "02:00:00:00:00:00",
              "9774d56d682e549c",
              "ff:ff:ff:ff:ff:ff",
              "ffffffff-ffff-ffff-ffff-ffffffffffff",
              "0x0",
              "0x00000000",
              "-1.0",
              "\u2013",
              "\u2014")
          .map(Slice::of)
          .toArray(Slice[]::new);

  private OpaqueKeys() {}

  /** Says whether a text stands in place of a key. */
  static boolean isMissing(Slice key) {
    for (Slice standIn : STAND_INS) {
      if (key.length() == standIn.length() && isInAnyCase(key, standIn)) {
        return true;
      }
    }
    return Placeholders.matches(key);
  }

  private static boolean isInAnyCase(Slice key, Slice lowerCase) {
    int at = 0;
    while (at < key.length() && Character.toLowerCase(key.at(at)) == lowerCase.at(at)) {
      at++;
    }
    return at == key.length();
  }

  /** Says whether a cell has the elements of an array, or an array's text. */
  public static boolean isArray(Slice cell) {
    for (int i = 0; i < cell.length(); i++) {
      if (cell.at(i) == ELEMENT_SEPARATOR) {
        return true;
      }
    }
    return !cell.isEmpty()
        && ((cell.at(0) == '[' && cell.at(cell.length() - 1) == ']')
            || (cell.at(0) == '{' && ArrayText.OF_POSTGRESQL.matcher(cell.toString()).matches()));
  }

  /** Returns true only for a cell that is one key as it stands: printable ASCII, with no space. */
  static boolean isPlain(Slice cell) {
    return cell.length() <= IdText.LONGEST_BYTES
        && cell.at(0) != '['
        && cell.at(0) != '{'
        && isAsciiFrom('!', cell)
        && !isMissing(cell);
  }

  /** Returns the trimmed keys in a cell that {@link #isArray}. */
  public static List<String> elements(String cell) {
    List<String> elements =
        cell.indexOf(ELEMENT_SEPARATOR) >= 0
            ? List.of(cell.split(String.valueOf(ELEMENT_SEPARATOR), -1))
            : ArrayText.parse(cell);
    return elements.stream().map(IdText::trim).toList();
  }

  /** Says whether every byte is from {@code lowest} to 0x7f. */
  public static boolean isAsciiFrom(char lowest, Slice cell) {
    byte[] text = cell.array();
    if (cell.length() < Long.BYTES) {
      long word = Words.head(text, cell.from(), cell.length());
      return (Words.outside(word, lowest) & Words.lowBytes(cell.length())) == 0;
    }
    int last = cell.to() - Long.BYTES;
    long wrong = Words.outside(Words.get(text, last), lowest);
    for (int at = cell.from(); at < last; at += Long.BYTES) {
      wrong |= Words.outside(Words.get(text, at), lowest);
    }
    return wrong == 0;
  }

  /**
   * A flat array as JSON, Python, Spark or PostgreSQL prints it. The transforms have no JSON
   * library.
   */
  private static final class ArrayText {
    /**
     * PostgreSQL writes no bare space, so Spark's struct {@code {1, 2}} is not its array. It writes
     * a UUID in lower case, so a GUID with capitals keeps its braces.
     */
    static final Pattern OF_POSTGRESQL =
        Pattern.compile(
            "\\{(?!(?=.*[A-F])\\p{XDigit}{8}(?:-\\p{XDigit}{4}){4}\\p{XDigit}{8}})"
                + "(?:(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\\s{}\",]++)(?:,|(?=})))*+}");

    private static final Pattern ELEMENT =
        Pattern.compile(
            "\\G\\s*+(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|'((?:[^'\\\\]++|\\\\.)*+)'|([^\\[\\]{}\"',]*+))"
                + "\\s*+(?:,|[\\]}]\\z)");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|([\"'/\\\\]))");

    /** Returns the elements, or the whole text if it is not such an array. */
    static List<String> parse(String text) {
      List<String> elements = new ArrayList<>();
      Matcher element = ELEMENT.matcher(text).region(1, text.length());
      while (element.find()) {
        String quoted = element.group(element.group(1) != null ? 1 : 2);
        elements.add(quoted == null ? element.group(3) : unescape(quoted));
        if (element.end() == text.length()) {
          return elements;
        }
      }
      return List.of(text);
    }

    private static String unescape(String text) {
      return ESCAPE
          .matcher(text)
          .replaceAll(
              escape ->
                  Matcher.quoteReplacement(
                      escape.group(1) == null
                          ? escape.group(2)
                          : Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
  }
}
