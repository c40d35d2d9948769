package dev.kindred.io.fs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;

/** A path together with its file system. Any name works, one with a colon or a bracket too. */
public record Place(FileSystem fs, Path path) {
  private static final Pattern HAS_SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:/");

  /** Small, so that a large read or write passes the buffer by. */
  private static final int BUFFER_BYTES = 16 << 10;

  /** Reads a URI, or a path on the configuration's default file system. */
  public static Place parse(String text, Configuration conf) throws IOException {
    Place place =
        HAS_SCHEME.matcher(text).lookingAt()
            ? of(new Path(text), conf)
            : of(new Path(null, null, text.isEmpty() ? "." : text), conf);
    // Hadoop drops "link/.." from a path, where any other program follows the link and then goes
    // up.
    int up = (text + "/").lastIndexOf("/../");
    if (up <= 0 || !place.isLocal()) {
      return place;
    }
    Place above = parse(text.substring(0, up), conf).real().parent();
    return above.at(new Path("file", null, above.local() + text.substring(up + "/..".length())));
  }

  public static Place of(Path path, Configuration conf) throws IOException {
    String scheme = path.toUri().getScheme();
    FileSystem fs;
    if ("file".equals(scheme == null ? FileSystem.getDefaultUri(conf).getScheme() : scheme)) {
      fs = new PlainLocalFiles();
      fs.initialize(URI.create("file:///"), conf);
    } else {
      fs = path.getFileSystem(conf);
    }
    return new Place(fs, fs.makeQualified(path));
  }

  public String name() {
    return path.getName();
  }

  public Place child(String name) {
    return at(new Path(path, new Path(null, null, name)));
  }

  public Place parent() {
    return at(path.isRoot() ? path : path.getParent());
  }

  /** Returns another path on the same file system. */
  public Place at(Path other) {
    return new Place(fs, other);
  }

  public boolean isLocal() {
    return fs instanceof PlainLocalFiles;
  }

  /** Returns the path for the JDK, if it {@link #isLocal}. */
  public java.nio.file.Path local() {
    return java.nio.file.Path.of(path.toUri().getPath());
  }

  /** Returns the same place with its symbolic links followed, as far as it exists. */
  public Place real() throws IOException {
    if (!isLocal() || path.isRoot()) {
      return this;
    }
    return Files.exists(local())
        ? at(new Path("file", null, local().toRealPath().toString()))
        : parent().real().child(name());
  }

  /** Says whether {@code other} is this place or lies below it. */
  public boolean holds(Place other) {
    return (other.path + "/").startsWith(path.isRoot() ? path.toString() : path + "/");
  }

  public boolean exists() throws IOException {
    return fs.exists(path);
  }

  public boolean isFolder() throws IOException {
    return exists() && status().isDirectory();
  }

  /** Says whether this is a pipe, a socket or a device, which could make a reader wait forever. */
  public boolean isSpecial() {
    return isLocal()
        && !Files.isRegularFile(local())
        && Files.exists(local())
        && !Files.isDirectory(local());
  }

  public FileStatus status() throws IOException {
    return fs.getFileStatus(path);
  }

  /** Returns a folder's entries, by name. */
  public List<FileStatus> list() throws IOException {
    FileStatus[] entries = fs.listStatus(path);
    Arrays.sort(entries, Comparator.comparing(entry -> entry.getPath().getName()));
    return List.of(entries);
  }

  /** Returns the relative paths of all the files below a folder, hidden ones too. */
  public List<String> files() throws IOException {
    List<String> files = new ArrayList<>();
    for (FileStatus entry : list()) {
      String name = entry.getPath().getName();
      if (entry.isDirectory()) {
        child(name).files().forEach(below -> files.add(name + "/" + below));
      } else {
        files.add(name);
      }
    }
    return files;
  }

  public FSDataInputStream open() throws IOException {
    return fs.open(path, BUFFER_BYTES);
  }

  public byte[] readAll() throws IOException {
    try (InputStream in = open()) {
      return in.readAllBytes();
    }
  }

  /** Creates the file, and the folders above it. */
  public FSDataOutputStream create() throws IOException {
    return fs.create(path, true, BUFFER_BYTES);
  }

  public void write(String text) throws IOException {
    try (OutputStream out = create()) {
      out.write(text.getBytes(UTF_8));
    }
  }

  /** Creates a folder that only its owner can enter, if there is none. */
  void createPrivateFolder() throws IOException {
    if (isLocal()) {
      Files.createDirectories(local().getParent());
      Files.createDirectories(
          local(),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      fs.mkdirs(path.getParent());
      fs.mkdirs(path, new FsPermission("700"));
    }
  }

  /** Renames this place to one that is free, or to a local file, in one step. */
  void renameTo(Place target) throws IOException {
    if (isLocal()) {
      Files.move(local(), target.local(), StandardCopyOption.ATOMIC_MOVE);
    } else if (target.exists() || !fs.rename(path, target.path)) {
      throw new IOException("could not rename %s to %s".formatted(this, target));
    }
  }

  /** Moves a file, perhaps to another file system. */
  public void moveTo(Place target) throws IOException {
    target.fs.mkdirs(target.path.getParent());
    if (isLocal() && target.isLocal()) {
      Files.move(local(), target.local());
    } else if (!tryRenameTo(target)
        && !FileUtil.copy(fs, path, target.fs, target.path, true, false, fs.getConf())) {
      throw new IOException("could not move %s to %s".formatted(this, target));
    }
  }

  /** Even within one file system, a rename cannot cross a viewfs mount or an encryption zone. */
  private boolean tryRenameTo(Place target) {
    try {
      return fs.getUri().equals(target.fs.getUri()) && fs.rename(path, target.path);
    } catch (IOException refused) {
      return false; // A copy is tried next, and it reports any fault that stops both.
    }
  }

  /** Deletes a file or a whole folder, if it exists. */
  public void delete() throws IOException {
    if (!fs.delete(path, true) && exists()) {
      throw new IOException("could not delete " + this);
    }
  }

  /** Returns the path as a user would write it: a local one is relative where that is shorter. */
  @Override
  public String toString() {
    if (!isLocal()) {
      return path.toString();
    }
    var here = java.nio.file.Path.of("").toAbsolutePath();
    boolean below = local().startsWith(here) && !local().equals(here) && here.getParent() != null;
    return (below ? here.relativize(local()) : local()).toString();
  }
}
