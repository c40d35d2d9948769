package dev.kindred.io.clean;

import static dev.kindred.address.OpaqueKeys.isAsciiFrom;

import com.google.common.base.Utf8;
import dev.kindred.address.OpaqueKeys;
import dev.kindred.address.Placeholders;
import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import dev.kindred.model.IdText;

/** Checks and cleans user ids and opaque keys. */
final class IdReader {
  /** What a cell turned out to be. */
  enum State {
    CLEAN,
    UNDECODED,
    LINE_BREAK,
    TOO_LONG
  }

  private final boolean foldCase;

  private final Bytes folded = new Bytes();

  IdReader(boolean foldCase) {
    this.foldCase = foldCase;
  }

  /** Returns true only for a cell that is an id as it stands, unless case is folded. */
  static boolean isPlain(Slice cell) {
    return !Placeholders.matches(cell)
        && cell.length() <= IdText.LONGEST_BYTES
        && isAsciiFrom('!', cell);
  }

  /** Points {@code id} at the clean form of a trimmed cell, if it is {@link State#CLEAN}. */
  State read(Slice cell, Slice id) {
    if (!isAsciiFrom(' ', cell)) {
      for (int i = 0; i < cell.length(); i++) {
        if (cell.at(i) == '\n' || cell.at(i) == '\r') {
          return State.LINE_BREAK;
        }
      }
      if (!isText(cell)) {
        return State.UNDECODED;
      }
      id.set(Slice.of(IdText.clean(cell.toString(), foldCase)));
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
    return id.length() > IdText.LONGEST_BYTES ? State.TOO_LONG : State.CLEAN;
  }

  /** Like {@link #read}, for a cell of opaque keys. An array may be long, and span lines. */
  State readKeys(Slice cell, Slice keys) {
    if (!OpaqueKeys.isArray(cell)) {
      return read(cell, keys);
    }
    keys.set(cell);
    return isText(cell) ? State.CLEAN : State.UNDECODED;
  }

  /** Says whether a cell is valid UTF-8. */
  private static boolean isText(Slice cell) {
    return Utf8.isWellFormed(cell.array(), cell.from(), cell.length());
  }
}
