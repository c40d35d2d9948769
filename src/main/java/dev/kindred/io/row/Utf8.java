package dev.kindred.io.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/**
 * Converts between characters and UTF-8 without hiding what did not decode. Such text does no harm
 * in a column that is not read, and must be noticed in one that is. So among characters it is half
 * a surrogate pair, and among bytes it is invalid UTF-8.
 */
public final class Utf8 {
  private static final String UNDECODED = "\udc80";
  private static final int INVALID_BYTE = 0xff;

  private Utf8() {}

  /** Returns a decoder that marks the bytes which it cannot decode. */
  public static CharsetDecoder markingDecoder(Charset charset) {
    return charset
        .newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .onUnmappableCharacter(CodingErrorAction.REPLACE)
        .replaceWith(UNDECODED);
  }

  public static String decode(byte[] text, int from, int to) throws IOException {
    String decoded = new String(text, from, to - from, UTF_8);
    return decoded.indexOf('\ufffd') < 0
        ? decoded
        : markingDecoder(UTF_8).decode(ByteBuffer.wrap(text, from, to - from)).toString();
  }

  public static void encode(char[] text, int from, int length, Bytes out) {
    if (out.putAscii(text, from, length)) {
      return;
    }
    int start = from;
    int end = from + length;
    for (int at = from; at < end; ) {
      int point = Character.codePointAt(text, at, end);
      if (point >= Character.MIN_SURROGATE && point <= Character.MAX_SURROGATE) {
        out.put(Slice.of(new String(text, start, at - start)));
        out.putByte(INVALID_BYTE);
        start = at + 1;
      }
      at += Character.charCount(point);
    }
    out.put(Slice.of(new String(text, start, end - start)));
  }
}
