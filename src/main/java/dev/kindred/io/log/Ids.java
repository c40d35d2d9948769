package dev.kindred.io.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.bytes.Words;
import dev.kindred.model.IdText;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.Locale;

/** Checks and cleans user ids and opaque keys. */
public final class Ids {
  /** What a cell turned out to be. */
  enum State {
    CLEAN,
    UNDECODED,
    LINE_BREAK,
    TOO_LONG
  }

  private static final int LONGEST = 4096;

  private final boolean foldCase;
  private final CharsetDecoder strict = UTF_8.newDecoder();
  private final Bytes folded = new Bytes();

  Ids(boolean foldCase) {
    this.foldCase = foldCase;
  }

  /** Returns an id as it is stored: without spaces of any kind around it, and perhaps folded. */
  public static String clean(String id, boolean foldCase) {
    return foldCase ? IdText.trim(id).toLowerCase(Locale.ROOT) : IdText.trim(id);
  }

  /** Returns true only for a cell that is an id as it stands, unless case is folded. */
  static boolean isUsual(Slice cell) {
    return cell.length() > Cells.LONGEST_NULL && cell.length() <= LONGEST && isAsciiFrom('!', cell);
  }

  /** Points {@code id} at the clean form of a trimmed cell, if it is {@link State#CLEAN}. */
  State read(Slice cell, Slice id) {
    if (!isAsciiFrom(' ', cell)) {
      for (int i = 0; i < cell.length(); i++) {
        if (cell.at(i) == '\n' || cell.at(i) == '\r') {
          return State.LINE_BREAK;
        }
      }
      try {
        var text = strict.decode(ByteBuffer.wrap(cell.array(), cell.from(), cell.length()));
        id.set(Slice.of(clean(text.toString(), foldCase)));
      } catch (CharacterCodingException e) {
        return State.UNDECODED;
      }
    } else if (foldCase) {
      folded.clear();
      for (int i = 0; i < cell.length(); i++) {
        folded.putByte(
            cell.at(i) >= 'A' && cell.at(i) <= 'Z' ? cell.at(i) + ('a' - 'A') : cell.at(i));
      }
      folded.view(0, id);
    } else {
      id.set(cell);
    }
    return id.length() > LONGEST ? State.TOO_LONG : State.CLEAN;
  }

  /** Says whether every byte is from {@code lowest} to 0x7f. */
  private static boolean isAsciiFrom(char lowest, Slice cell) {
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
}
