package dev.kindred.io.format;

import dev.kindred.io.format.text.TextEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.List;

/** A small text file of one value a line, such as a watch list. */
public final class ListFile {
  private ListFile() {}

  /**
   * Returns the lines that are not blank.
   *
   * @throws java.nio.charset.CharacterCodingException if the text does not decode
   */
  public static List<String> read(InputStream file, String unlessMarked) throws IOException {
    try (file) {
      byte[] bytes = file.readAllBytes();
      TextEncoding encoding = TextEncoding.of(bytes, unlessMarked);
      var unmarked = ByteBuffer.wrap(bytes).position(encoding.markBytes());
      String text = Charset.forName(encoding.charset()).newDecoder().decode(unmarked).toString();
      return text.lines().filter(line -> !line.isBlank()).toList();
    }
  }
}
