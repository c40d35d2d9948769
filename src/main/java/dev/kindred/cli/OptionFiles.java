package dev.kindred.cli;

import dev.kindred.io.format.ListFile;
import dev.kindred.model.KindredException;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.List;

/** Reads the file that an option names: a local one if there is one, even under hadoop jar. */
final class OptionFiles {
  private OptionFiles() {}

  static List<String> lines(String option, String path, String charset, Session session)
      throws IOException {
    try (InputStream in =
        new File(path).exists() ? new FileInputStream(path) : session.place(path).open()) {
      return ListFile.read(in, charset);
    } catch (FileNotFoundException e) {
      throw new KindredException(
          "Cannot open %s, the file of %s. Check the path.".formatted(path, option), e);
    } catch (CharacterCodingException e) {
      throw new KindredException(
          "%s is not valid text. Save it as UTF-8, or give --encoding.".formatted(path), e);
    }
  }
}
