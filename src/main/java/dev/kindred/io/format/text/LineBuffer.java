package dev.kindred.io.format.text;

import dev.kindred.bytes.Words;
import dev.kindred.io.row.Compression;
import dev.kindred.io.row.Row;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/**
 * A buffer that holds whole lines of UTF-8. Every line has a line end, the last one too, so a loop
 * that stops at one needs no other bound. A line end is LF, CR or CRLF.
 */
public final class LineBuffer implements Closeable {
  /** This many bytes after any line can be read, so that loops can take whole words. */
  private static final int SLACK = 2 * Long.SIZE;

  /** Small enough to stay in the processor's cache while its rows are cleaned. */
  private static final int LARGEST_WINDOW = 32 << 10;

  private static final int SMALLEST_WINDOW = 64;

  private final InputStream in;
  private final int window;

  // bytes[position..limit) are the unread whole lines, and bytes[limit..filled) begins the next.
  // A line over Row.LARGEST is never held whole: an empty one at `droppedAt` stands for it.
  private byte[] bytes;
  private int position;
  private int limit;
  private int filled;
  private int droppedAt = -1;
  private boolean inputEnded;
  private long linesRead;
  private long reads;

  LineBuffer(TextRange range) throws IOException {
    boolean compressed = range.extent().compression() != Compression.NONE;
    long size = compressed ? LARGEST_WINDOW : Math.max(range.to() - range.from(), SMALLEST_WINDOW);
    window = (int) Math.min(size, LARGEST_WINDOW);
    bytes = new byte[2 * window + SLACK];
    in = range.open();
  }

  public static boolean isLineEnd(int character) {
    return character == '\n' || character == '\r';
  }

  /** Returns the position after the line end that begins at {@code end}. */
  public static int afterLineEnd(byte[] text, int end) {
    return text[end] == '\r' && text[end + 1] == '\n' ? end + 2 : end + 1;
  }

  public static boolean isBlank(byte[] text, int from, int to) {
    int at = from;
    while (at < to && (text[at] & 0xff) <= ' ') {
      at++;
    }
    return at == to;
  }

  /** Returns the number of bytes that are read at once. */
  public int window() {
    return window;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Returns where the first unread line begins. */
  public int position() {
    return position;
  }

  /** Returns where the whole lines end. */
  public int limit() {
    return limit;
  }

  /** Returns where the first unread line's line end begins. */
  public int lineEnd() {
    for (int at = position; ; at += Long.BYTES) {
      long word = Words.get(bytes, at);
      long found = Words.equalTo(word, '\n') | Words.equalTo(word, '\r');
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
  }

  /** Moves past some lines, to {@code after}. */
  public void consume(int after, int lines) {
    position = after;
    linesRead += lines;
  }

  /** Moves past the first unread line, whose {@link #lineEnd} is given. */
  public void consumeLine(int lineEnd) {
    consume(afterLineEnd(bytes, lineEnd), 1);
  }

  /** Says whether there is an unread line. It may read more, and so move the bytes. */
  public boolean hasLine() throws IOException {
    return position < limit || readMore();
  }

  /** Adds lines to the unread ones, and moves them all. Returns false at the end of the input. */
  public boolean readMore() throws IOException {
    int unread = limit - position;
    filled -= position;
    boolean shrinks = bytes.length > 4 * LARGEST_WINDOW && filled <= window;
    byte[] old = bytes;
    bytes = shrinks ? new byte[2 * window + SLACK] : old;
    System.arraycopy(old, position, bytes, 0, filled);
    reads++;
    droppedAt = -1;
    position = 0;
    limit = unread;
    // A row of many lines is parsed anew after each call, so each call doubles what it has.
    while (!inputEnded && (limit == unread || (limit < 2L * unread && filled - limit < window))) {
      readWindow();
    }
    return limit > unread;
  }

  /** Counts the calls of {@link #readMore}, each of which makes earlier positions invalid. */
  public long reads() {
    return reads;
  }

  /** Says whether the last {@link #readMore} met a line that was too long. */
  public boolean hasDroppedLine() {
    return droppedAt >= 0;
  }

  boolean isAtDroppedLine() {
    return position == droppedAt;
  }

  long linesRead() {
    return linesRead;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }

  private void readWindow() throws IOException {
    if (filled + window + SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * bytes.length);
    }
    int searched = Math.max(filled - 1, limit);
    fill();
    if (filled - limit > Row.LARGEST && dropIfTooLong(searched)) {
      searched = limit;
    }
    int end = filled;
    while (end > searched && !endsLine(end - 1)) {
      end--;
    }
    limit = end > searched ? end : limit;
  }

  private void fill() throws IOException {
    int count = in.readNBytes(bytes, filled, window);
    filled += count;
    inputEnded = count < window;
    if (inputEnded && filled > limit && bytes[filled - 1] != '\n') {
      bytes[filled++] = '\n';
    }
  }

  /** The line that begins at the limit has no line end in front of {@code searched}. */
  private boolean dropIfTooLong(int searched) throws IOException {
    int end = firstLineEnd(searched);
    if (end - limit <= Row.LARGEST) {
      return false;
    }
    while (end == filled) {
      filled = limit + 1;
      fill();
      end = firstLineEnd(limit);
    }
    System.arraycopy(bytes, end, bytes, limit, filled - end);
    filled -= end - limit;
    droppedAt = limit;
    if (!inputEnded) {
      fill(); // Its line end may be a CR whose LF is still to come.
    }
    return true;
  }

  private int firstLineEnd(int from) {
    int at = from;
    while (at < filled && !isLineEnd(bytes[at])) {
      at++;
    }
    return at;
  }

  /** A CR ends a line only once the next byte is known not to be an LF. */
  private boolean endsLine(int at) {
    return bytes[at] == '\n' || (bytes[at] == '\r' && at + 1 < filled);
  }
}
