package dev.kindred.io.listing;

import dev.kindred.io.fs.Faults;
import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.StagedOutput;
import dev.kindred.io.table.Summary;
import dev.kindred.model.KindredException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/** The files and the visits tables that some inputs name, each once. */
public final class InputListing {
  private static final String NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__";
  private static final Pattern PART = Pattern.compile("(part-\\d+|\\d+_0)(\\..*)?");

  /** A file, and the columns that the names of its folders add. */
  public record Entry(Place place, FileStatus status, Map<String, String> partitions) {}

  private final Predicate<Map<String, String>> isRuledOut;
  private final Set<Path> seen = new HashSet<>();
  private final TransactionalTables transactional = new TransactionalTables();
  private final List<Entry> files = new ArrayList<>();
  private final List<Place> tables = new ArrayList<>();
  private int skippedFolders;

  /** Skips the folders and files whose partition columns are ruled out. */
  public InputListing(Predicate<Map<String, String>> isRuledOut) {
    this.isRuledOut = isRuledOut;
  }

  /**
   * Adds a file, a folder or, if no such name exists, a glob.
   *
   * @param alone false if there are other inputs, which a shell may have made from a glob
   */
  public void add(String input, boolean alone, Configuration conf) throws IOException {
    Place place = Place.parse(input, conf);
    StagedOutput.recover(place);
    List<Place> found = place.exists() ? List.of(place) : glob(place);
    if (found.isEmpty()) {
      throw new KindredException("No file or folder is named %s. Check the path.".formatted(input));
    }
    for (Place match : found) {
      if (!alone || !match.equals(place)) {
        transactional.refuseWithin(match.parent());
      }
      if (PART.matcher(match.name()).matches() && Summary.isIn(match.parent())) {
        throw new KindredException(
            "%s is only a part of what Kindred stored, and not a log. Name the folder %s."
                .formatted(match, match.parent()));
      }
      add(match, match.status());
    }
  }

  public List<Entry> files() {
    return files;
  }

  public List<Place> tables() {
    return tables;
  }

  /** Returns the number of partitions that a condition ruled out, which were not even listed. */
  public int skippedFolders() {
    return skippedFolders;
  }

  private void add(Place place, FileStatus status) throws IOException {
    if (!seen.add(place.real().path())) {
      return;
    }
    Map<String, String> partitions = partitions(status.isDirectory() ? place : place.parent());
    if (isRuledOut.test(partitions)) {
      skippedFolders++;
    } else if (status.getLen() == 0 && place.isSpecial()) {
      throw new KindredException(
          "%s is a pipe, a socket or a device. Move it away, or name the files that you mean."
              .formatted(place));
    } else if (!status.isDirectory()) {
      files.add(new Entry(place, status, partitions));
    } else if (Summary.isIn(place)) {
      tables.add(place);
    } else {
      List<FileStatus> entries = list(place);
      transactional.refuse(
          place, entries.stream().map(entry -> entry.getPath().getName()).toList());
      for (FileStatus entry : entries) {
        if (!isHidden(entry.getPath().getName())) {
          add(place.at(entry.getPath()), entry);
        }
      }
    }
  }

  /** Matches name by name, since Hadoop's own globbing fails on a name with a colon. */
  private static List<Place> glob(Place pattern) throws IOException {
    if (pattern.exists()) {
      return List.of(pattern);
    }
    List<Place> matches = new ArrayList<>();
    for (Place folder : pattern.path().isRoot() ? List.<Place>of() : glob(pattern.parent())) {
      for (FileStatus entry : folder.isFolder() ? list(folder) : List.<FileStatus>of()) {
        String name = entry.getPath().getName();
        if (matches(pattern.name(), name) && (!isHidden(name) || isHidden(pattern.name()))) {
          matches.add(folder.at(entry.getPath()));
        }
      }
    }
    return matches;
  }

  private static boolean matches(String glob, String name) {
    try {
      return name.equals(glob) || new GlobPattern(glob).matches(name);
    } catch (RuntimeException notAGlob) {
      return false;
    }
  }

  private static List<FileStatus> list(Place folder) {
    try {
      return folder.list();
    } catch (IOException e) {
      throw Faults.unreadable(folder.toString(), e);
    }
  }

  private static boolean isHidden(String name) {
    return name.startsWith("_") || name.startsWith(".");
  }

  private static Map<String, String> partitions(Place folder) {
    Map<String, String> partitions = new LinkedHashMap<>();
    for (Path path = folder.path(); !path.isRoot(); path = path.getParent()) {
      int sign = path.getName().indexOf('=');
      if (sign > 0) {
        String value = unescape(path.getName().substring(sign + 1));
        partitions.putIfAbsent(
            path.getName().substring(0, sign), value.equals(NULL_PARTITION) ? "" : value);
      }
    }
    return partitions;
  }

  /** Hive writes a colon as %3A, and leaves a plus as it is. */
  private static String unescape(String value) {
    String escapesOnly = value.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    return URLDecoder.decode(escapesOnly, StandardCharsets.UTF_8);
  }
}
