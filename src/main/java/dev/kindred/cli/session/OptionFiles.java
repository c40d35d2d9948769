package dev.kindred.cli.session;

import dev.kindred.io.format.ListFile;
import dev.kindred.io.fs.Place;
import dev.kindred.model.KindredException;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** Finds the file that an option names: a local one if there is one, even under hadoop jar. */
public final class OptionFiles {
  private OptionFiles() {}

  /** Returns the file, or the files in a folder. A pipe is saved, so that it can be read twice. */
  public static List<Place> files(String option, String path, Session session) throws IOException {
    var local = new File(path);
    if (local.exists() && !local.isFile() && !local.isDirectory()) {
      return List.of(Streams.save(new FileInputStream(local), session));
    }
    Place place =
        local.exists() ? Place.of(new Path(local.toURI()), session.conf()) : session.place(path);
    if (!place.exists()) {
      throw new KindredException(
          "Cannot open %s, the file of %s. Check the path.".formatted(path, option));
    }
    return place.isFolder()
        ? place.files().stream()
            .filter(name -> !name.matches("(.*/)?[._].*"))
            .map(place::child)
            .toList()
        : List.of(place);
  }

  /** Returns the lines that are not blank. */
  public static List<String> lines(String option, String path, String charset, Session session)
      throws IOException {
    List<String> lines = new ArrayList<>();
    for (Place file : files(option, path, session)) {
      try (InputStream in = file.open()) {
        lines.addAll(ListFile.read(in, charset));
      } catch (CharacterCodingException e) {
        throw new KindredException(
            "%s is not valid text. Save it as UTF-8, or give --encoding.".formatted(path), e);
      }
    }
    return lines;
  }
}
