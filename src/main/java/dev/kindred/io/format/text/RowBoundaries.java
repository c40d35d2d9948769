package dev.kindred.io.format.text;

import dev.kindred.bytes.Words;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Finds where a row begins, from any offset in a text file, so that a file can be split.
 *
 * <p>A line feed ends a row unless it is inside quotes, and that can be told without reading from
 * the start. A run of an even number of quotes changes nothing. An odd run after a delimiter or a
 * line end opens quotes or closes them. After any other odd run, none are open. Nor are any open
 * once {@link TextRange#LONGEST_QUOTED_LINES} have gone by with no odd run, since the reader of
 * such a cell fails the run.
 */
final class RowBoundaries {
  private static final int WINDOW = 64 << 10;

  private final FSDataInputStream in;
  private final long length;
  private final int textStart;
  private final int delimiter;
  private final byte[] window = new byte[WINDOW];
  private long windowStart = -1;

  RowBoundaries(FSDataInputStream in, long length, TextEncoding encoding, int delimiter) {
    this.in = in;
    this.length = length;
    textStart = encoding.markBytes();
    this.delimiter = delimiter;
  }

  /** Returns the start of the first row that begins after {@code offset}, or the file's length. */
  long rowAfter(long offset) throws IOException {
    long at = offset;
    while (at < length && byteAt(at) != '\n') {
      at++;
    }
    boolean quoted = at < length && delimiter != TextRange.NO_QUOTING && isQuoted(at);
    while (at < length && (quoted || byteAt(at) != '\n')) {
      long run = at;
      while (at < length && byteAt(at) == '"') {
        at++;
      }
      if (at == run) {
        at++;
      } else if ((at - run) % 2 == 1) {
        quoted = !quoted && followsDelimiter(run);
      }
    }
    return Math.min(at + 1, length);
  }

  /** Returns the number of line ends in front of an offset. */
  long linesBefore(long offset) throws IOException {
    long lines = 0;
    byte previous = 0;
    for (long at = 0; at < offset; at++) {
      byte found = byteAt(at);
      lines += found == '\r' || (found == '\n' && previous != '\r') ? 1 : 0;
      previous = found;
    }
    return lines;
  }

  private boolean isQuoted(long offset) throws IOException {
    boolean quoted = false;
    long floor = offset - TextRange.LONGEST_QUOTED_LINES;
    for (long last = quoteBefore(offset, floor); last >= 0; ) {
      long run = last;
      while (run > 0 && byteAt(run - 1) == '"') {
        run--;
      }
      if ((last - run) % 2 == 0) {
        if (!followsDelimiter(run)) {
          break;
        }
        quoted = !quoted;
        floor = run - TextRange.LONGEST_QUOTED_LINES;
      }
      last = quoteBefore(run, floor);
    }
    return quoted;
  }

  /** Returns the offset of the nearest quote, or -1 if there is none down to about the floor. */
  private long quoteBefore(long offset, long floor) throws IOException {
    for (long end = offset; end > Math.max(floor, 0); end = windowStart) {
      load(end - 1);
      int at = (int) (end - windowStart);
      if (at == WINDOW && !holdsQuote(window)) {
        continue;
      }
      while (--at >= 0) {
        if (window[at] == '"') {
          return windowStart + at;
        }
      }
    }
    return -1;
  }

  private static boolean holdsQuote(byte[] bytes) {
    long found = 0;
    for (int at = 0; at < bytes.length; at += Long.BYTES) {
      found |= Words.equalTo(Words.get(bytes, at), '"');
    }
    return found != 0;
  }

  private boolean followsDelimiter(long offset) throws IOException {
    int before = offset == textStart ? '\n' : byteAt(offset - 1);
    return before == delimiter || LineBuffer.isLineEnd(before);
  }

  private byte byteAt(long offset) throws IOException {
    load(offset);
    return window[(int) (offset - windowStart)];
  }

  private void load(long offset) throws IOException {
    long start = offset & -WINDOW;
    if (start != windowStart) {
      in.readFully(start, window, 0, (int) Math.min(WINDOW, length - start));
      windowStart = start;
    }
  }
}
