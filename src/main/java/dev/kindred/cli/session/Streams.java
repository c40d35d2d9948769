package dev.kindred.cli.session;

import dev.kindred.io.fs.Place;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/**
 * The inputs, with standard input and pipes saved as scratch files, which tasks can split and
 * retry.
 *
 * @param names what the user calls those files
 */
public record Streams(List<String> inputs, Map<Path, String> names) {
  public static Streams saveFrom(List<String> given, Session session) throws IOException {
    var streams = new Streams(new ArrayList<>(), new HashMap<>());
    for (String input : new LinkedHashSet<>(given)) {
      if (input.equals("-")) {
        streams.add(save(session.console().in(), session), "standard input");
      } else if (isPipe(session.place(input))) {
        streams.add(
            save(new FileInputStream(session.place(input).local().toFile()), session), input);
      } else {
        streams.inputs.add(input);
      }
    }
    return streams;
  }

  /** Says whether an input can be read only once. */
  public static boolean areAmong(List<String> given, Session session) throws IOException {
    for (String input : given) {
      if (input.equals("-") || isPipe(session.place(input))) {
        return true;
      }
    }
    return false;
  }

  /** Copies a stream into a scratch file, and closes it. */
  static Place save(InputStream stream, Session session) throws IOException {
    Place file = session.runner().scratch().child("stream-" + UUID.randomUUID());
    try (stream;
        OutputStream out = file.create()) {
      stream.transferTo(out);
    }
    return file;
  }

  private void add(Place file, String name) {
    inputs.add(file.path().toString());
    names.put(file.path(), name);
  }

  private static boolean isPipe(Place place) throws IOException {
    return place.isLocal()
        && Files.exists(place.local())
        && Files.readAttributes(place.local(), BasicFileAttributes.class).isOther();
  }
}
