package dev.kindred.io.format;

import dev.kindred.io.row.Row;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/**
 * The whole lines of some text, one at a time or as a stream. The last line always has a line end.
 * A line that is over the limit is never held whole, and comes out as {@link #DROPPED}.
 */
final class Lines extends Reader {
  /** Stands, on a line of its own, for a line that was too long. No decoded text holds it. */
  static final char DROPPED = '\udc81';

  private static final int BUFFER_CHARS = 16 << 10;

  private final Reader in;

  // buffer[position..whole) are whole lines, and buffer[whole..filled) begins the next.
  private char[] buffer = new char[BUFFER_CHARS];
  private int position;
  private int whole;
  private int filled;
  private boolean inputEnded;
  private boolean exhausted;

  private int lineFrom;
  private int lineLength;
  private long lineNumber;
  private char lastLineEnd;

  Lines(Reader in) {
    this.in = in;
  }

  /** Moves to the next line that is not blank, or returns false. */
  boolean nextLine() throws IOException {
    while (position < whole || fill()) {
      lineFrom = position;
      int at = position;
      while (!isLineEnd(buffer[at])) {
        at++;
      }
      lineLength = at - lineFrom;
      lineNumber += lineLength == 0 && lastLineEnd == '\r' && buffer[at] == '\n' ? 0 : 1;
      lastLineEnd = buffer[at];
      position = at + 1;
      for (int i = lineFrom; i < at; i++) {
        if (buffer[i] > ' ') {
          return true;
        }
      }
    }
    return false;
  }

  char[] chars() {
    return buffer;
  }

  int from() {
    return lineFrom;
  }

  int length() {
    return lineLength;
  }

  boolean wasDropped() {
    return buffer[lineFrom] == DROPPED;
  }

  /** Returns the number of the line of {@link #nextLine}, counted from 1. */
  long number() {
    return lineNumber;
  }

  /** Says whether {@link #read} has reported the end. */
  boolean isExhausted() {
    return exhausted;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    if (position == whole && !fill()) {
      exhausted = true;
      return -1;
    }
    int count = Math.min(length, whole - position);
    System.arraycopy(buffer, position, into, offset, count);
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private boolean fill() throws IOException {
    char[] old = buffer;
    filled -= whole;
    buffer = old.length > 2 * BUFFER_CHARS ? new char[2 * BUFFER_CHARS] : old;
    System.arraycopy(old, whole, buffer, 0, filled);
    position = 0;
    whole = 0;
    while (whole == 0 && !inputEnded) {
      if (filled == buffer.length) {
        readLongLine();
      } else {
        readMore();
      }
    }
    return whole > 0;
  }

  private void readMore() throws IOException {
    int count = in.read(buffer, filled, Math.min(buffer.length - filled, BUFFER_CHARS));
    if (count < 0) {
      inputEnded = true;
      buffer[filled] = '\n';
    }
    int searched = filled;
    filled += Math.abs(count);
    for (int at = filled; at > searched && whole == 0; at--) {
      whole = isLineEnd(buffer[at - 1]) ? at : 0;
    }
  }

  /** The buffer is full and has no line end. Pieces are kept as strings, which are compact. */
  private void readLongLine() throws IOException {
    List<String> pieces = new ArrayList<>();
    long length = 0;
    while (whole == 0) {
      length += filled;
      if (length <= Row.LARGEST) {
        pieces.add(new String(buffer, 0, filled));
      }
      filled = 0;
      readMore();
    }
    int rest = 0;
    while (!isLineEnd(buffer[rest])) {
      rest++;
    }
    boolean dropped = length + rest > Row.LARGEST;
    if (dropped) {
      pieces = List.of(String.valueOf(DROPPED));
    }
    int keepFrom = dropped ? rest : 0;
    char[] joined = new char[Math.max((dropped ? 1 : (int) length) + filled, BUFFER_CHARS)];
    int at = 0;
    for (String piece : pieces) {
      piece.getChars(0, piece.length(), joined, at);
      at += piece.length();
    }
    System.arraycopy(buffer, keepFrom, joined, at, filled - keepFrom);
    buffer = joined;
    whole += at - keepFrom;
    filled += at - keepFrom;
  }

  private static boolean isLineEnd(char c) {
    return c <= '\r' && (c == '\n' || c == '\r');
  }
}
