package dev.kindred.io.format;

import dev.kindred.io.format.text.TextEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.commons.io.input.BOMInputStream;

/** A small text file of one value a line, such as a watch list. */
public final class ListFile {
  private ListFile() {}

  /**
   * Returns the lines that are not blank.
   *
   * @throws java.nio.charset.CharacterCodingException if the text does not decode
   */
  public static List<String> read(InputStream file, String unlessMarked) throws IOException {
    try (BOMInputStream in = TextEncoding.findingMark(file)) {
      Charset charset = Charset.forName(TextEncoding.of(in, unlessMarked).charset());
      String text = charset.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
      return text.lines().filter(line -> !line.isBlank()).toList();
    }
  }
}
