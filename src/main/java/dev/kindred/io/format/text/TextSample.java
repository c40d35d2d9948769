package dev.kindred.io.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.bytes.Bytes;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;

/** The beginning of a text file, from which its format is found out. */
public final class TextSample {
  private static final int STEP_BYTES = 64 << 10;
  private static final int ENOUGH_LINES = 200;
  private static final int MOST_BYTES = 1 << 20;

  private final TextEncoding encoding;
  private final byte[] bytes;
  private final String text;

  private TextSample(TextEncoding encoding, Bytes sample, int length) {
    this.encoding = encoding;
    bytes = Arrays.copyOf(sample.array(), length + 1);
    bytes[length] = '\n';
    text = new String(bytes, 0, length, UTF_8);
  }

  /** Reads the first whole lines, or as much as there is room for if they are very long. */
  public static TextSample read(InputStream file, TextEncoding encoding) throws IOException {
    encoding.skipMark(file);
    InputStream in = encoding.toUtf8(file);
    var sample = new Bytes();
    int lines = 0;
    while (sample.size() < MOST_BYTES) {
      byte[] step = in.readNBytes(STEP_BYTES);
      sample.put(step, 0, step.length);
      for (int at = 0; at < step.length && lines < ENOUGH_LINES; at++) {
        lines += LineBuffer.isLineEnd(step[at]) ? 1 : 0;
      }
      if (step.length < STEP_BYTES) {
        break;
      }
      if (lines == ENOUGH_LINES) {
        int whole = sample.size();
        while (!LineBuffer.isLineEnd(sample.array()[whole - 1])) {
          whole--;
        }
        return new TextSample(encoding, sample, whole);
      }
    }
    return new TextSample(encoding, sample, sample.size());
  }

  public TextEncoding encoding() {
    return encoding;
  }

  /** Returns the text as UTF-8, with a line feed after it. */
  public byte[] bytes() {
    return bytes;
  }

  public String text() {
    return text;
  }
}
