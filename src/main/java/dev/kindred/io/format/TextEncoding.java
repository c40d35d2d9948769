package dev.kindred.io.format;

import dev.kindred.io.row.Extent;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A text file's charset, and the length of its byte-order mark. */
public record TextEncoding(String charset, int markBytes) implements Serializable {
  /**
   * What bytes that do not decode become. It is half a surrogate pair, which no decoded text holds,
   * so it does no harm in a column that is not read and is found in one that is.
   */
  private static final String UNDECODED = "\udc80";

  static TextEncoding of(Extent file, String unlessMarked) throws IOException {
    try (BOMInputStream in = findingMark(file.open(0, file.fileLength()))) {
      return of(in, unlessMarked);
    }
  }

  static TextEncoding of(BOMInputStream in, String unlessMarked) throws IOException {
    return in.hasBOM()
        ? new TextEncoding(in.getBOMCharsetName(), in.getBOM().length())
        : new TextEncoding(Charset.forName(unlessMarked).name(), 0);
  }

  static BOMInputStream findingMark(InputStream in) throws IOException {
    return BOMInputStream.builder()
        .setInputStream(in)
        .setByteOrderMarks(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE)
        .get();
  }

  /** Says whether a line feed, a quote or a delimiter is its ASCII byte, and no other byte is. */
  boolean isAsciiCompatible() {
    Charset set = Charset.forName(charset);
    return charset.equals("UTF-8")
        || (set.canEncode()
            && set.newEncoder().maxBytesPerChar() == 1
            && Arrays.equals("\n\"".getBytes(set), new byte[] {'\n', '"'}));
  }

  InputStream skipMark(InputStream file) throws IOException {
    file.readNBytes(markBytes);
    return file;
  }

  Reader decode(InputStream in) {
    return new InputStreamReader(in, newDecoder());
  }

  public CharsetDecoder newDecoder() {
    return Charset.forName(charset)
        .newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .onUnmappableCharacter(CodingErrorAction.REPLACE)
        .replaceWith(UNDECODED);
  }
}
