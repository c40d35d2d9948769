package dev.kindred.address;

import dev.kindred.bytes.Slice;
import java.util.Arrays;
import java.util.List;

/** Recognises what programs write where they have no id or key. */
public final class Placeholders {
  /** In lower case, and without punctuation. */
  private static final List<String> WORDS =
      List.of(
          ("unknown none null nil undefined na nan empty blank missing default true false error"
                  + " unavailable notavailable notapplicable notset unset notprovided notfound"
                  + " unspecified nodata novalue redacted filtered hidden masked removed deleted"
                  + " notknown nodevice unknowndevice invalid nat tbd xxx xxxx"
                  + " objectobject guest anon anonymous anonymoususer nobody unauthenticated")
              .split(" ", -1));

  private static final int LONGEST = 17;
  private static final int MOST_PUNCTUATION = 2;
  private static final int UUID_LENGTH = 36;
  private static final Slice HIVE_NULL = Slice.of("\\N");
  private static final Slice NULL = Slice.of("null");
  private static final Slice UPPER_NULL = Slice.of("NULL");
  private static final Slice DASH = Slice.of("-");
  private static final Slice MINUS_ONE = Slice.of("-1");

  // Every id is checked, so words are looked up by a hash, and only if their first letter fits.
  private static final long[] HASHES = new long[WORDS.size()];
  private static final int[] FIRST_LETTERS_BY_LENGTH = new int[LONGEST + 1];

  static {
    for (int i = 0; i < HASHES.length; i++) {
      String word = WORDS.get(i);
      HASHES[i] = hashOfLetters(Slice.of(word));
      for (int punctuation = 0; punctuation <= MOST_PUNCTUATION; punctuation++) {
        FIRST_LETTERS_BY_LENGTH[word.length() + punctuation] |= 1 << (word.charAt(0) - 'a');
      }
    }
    Arrays.sort(HASHES);
  }

  private Placeholders() {}

  /** Says whether a text is blank, all zeros and punctuation, -1, or a word such as "unknown". */
  public static boolean matches(Slice text) {
    int first = text.isEmpty() ? '0' : text.at(0);
    if (isLetter(first)) {
      return text.length() <= LONGEST
          && (FIRST_LETTERS_BY_LENGTH[text.length()] >> ((first | 0x20) - 'a') & 1) != 0
          && isWord(text);
    }
    return !isTelling(first) && (isWord(text) || text.sameAs(HIVE_NULL) || text.sameAs(MINUS_ONE));
  }

  /** Says whether a cell is how delimited text writes a null: \N, NULL, null or a dash. */
  public static boolean spellsOutNull(Slice cell) {
    return cell.length() <= NULL.length()
        && (cell.sameAs(HIVE_NULL)
            || cell.sameAs(NULL)
            || cell.sameAs(UPPER_NULL)
            || cell.sameAs(DASH));
  }

  /** Says whether a placeholder can never be a real user's id: dashes, or the all-zero UUID. */
  public static boolean isNobody(Slice id) {
    boolean uuid = id.length() == UUID_LENGTH;
    for (int i = 0; i < id.length(); i++) {
      if (id.at(i) != '-' && !(uuid && id.at(i) == '0')) {
        return false;
      }
    }
    return true;
  }

  /** Says whether a text is one of the words, or has nothing but zeros and punctuation. */
  private static boolean isWord(Slice text) {
    long hash = hashOfLetters(text);
    return hash == 0 || Arrays.binarySearch(HASHES, hash) >= 0;
  }

  /** Returns 0 if there is no letter, and -1 for a text that no placeholder can be. */
  private static long hashOfLetters(Slice text) {
    long hash = 0;
    boolean zeros = false;
    for (int i = 0; i < text.length(); i++) {
      int c = text.at(i);
      if (isTelling(c)) {
        return -1;
      }
      zeros |= c == '0';
      hash = isLetter(c) ? (hash + (c | 0x20)) * 0x9e3779b97f4a7c15L : hash;
    }
    return zeros && hash != 0 ? -1 : hash;
  }

  /** Says whether a byte is a digit from 1 to 9, or part of a character beyond ASCII. */
  private static boolean isTelling(int c) {
    return c < 0 || (c >= '1' && c <= '9');
  }

  private static boolean isLetter(int c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
  }
}
