package dev.kindred.io.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.bytes.Bytes;
import dev.kindred.io.row.BulkInputStream;
import dev.kindred.io.row.Utf8;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import java.util.List;

/** A text file's charset, and the length of the byte-order mark or the NULs that it begins with. */
public record TextEncoding(String charset, int markBytes) implements Serializable {
  /** UTF-32LE comes before UTF-16LE, whose mark is the beginning of its own. */
  private static final List<String> MARKED =
      List.of("UTF-8", "UTF-16BE", "UTF-32BE", "UTF-32LE", "UTF-16LE");

  /** Takes the encoding from the byte-order mark in a file's first bytes, if there is one. */
  public static TextEncoding of(byte[] beginning, String unlessMarked) {
    for (String charset : MARKED) {
      byte[] mark = "\ufeff".getBytes(Charset.forName(charset));
      if (Arrays.equals(mark, Arrays.copyOf(beginning, Math.min(mark.length, beginning.length)))) {
        return new TextEncoding(charset, mark.length);
      }
    }
    return new TextEncoding(Charset.forName(unlessMarked).name(), 0);
  }

  /** Says whether a line feed, a quote or a delimiter is its ASCII byte, and no other byte is. */
  public boolean isAsciiCompatible() {
    Charset set = Charset.forName(charset);
    return set.equals(UTF_8)
        || (set.canEncode()
            && set.newEncoder().maxBytesPerChar() == 1
            && Arrays.equals("\n\"".getBytes(set), new byte[] {'\n', '"'}));
  }

  public CharsetDecoder newDecoder() {
    return Utf8.markingDecoder(Charset.forName(charset));
  }

  /** Reads past what a file has in front of its text. */
  void skipMark(InputStream file) throws IOException {
    for (int left = markBytes; left > 0; left -= 8192) {
      file.readNBytes(Math.min(left, 8192));
    }
  }

  /** Converts text to UTF-8, which is all that the readers know. */
  InputStream toUtf8(InputStream in) {
    return charset.equals("UTF-8") ? in : new Converter(new InputStreamReader(in, newDecoder()));
  }

  private static final class Converter extends BulkInputStream {
    private final Reader in;
    private final char[] chars = new char[8192];
    private final Bytes converted = new Bytes();
    private int position;

    Converter(Reader in) {
      this.in = in;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (position == converted.size()) {
        int count = in.read(chars);
        if (count < 0) {
          return -1;
        }
        Utf8.encode(chars, 0, count, converted.clear());
        position = 0;
      }
      int count = Math.min(length, converted.size() - position);
      System.arraycopy(converted.array(), position, into, offset, count);
      position += count;
      return count;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
