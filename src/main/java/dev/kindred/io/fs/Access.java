package dev.kindred.io.fs;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.security.AccessControlException;

/**
 * Who may use a file or a folder.
 *
 * @param group its number on a local file system, and else its name
 */
record Access(int mode, String group) {
  private static final int OWNER = 0700;
  private static final int GROUP = 0070;
  private static final int READ = 0444;
  private static final int EXECUTE = 0111;
  private static final int ALL = 07777;

  /**
   * Gives a new output the mode and the group of the old one. The files in a new folder get the
   * rights that all the old folder's files had, so that none is open to more users than before.
   */
  static void copy(Place old, Place draft) throws IOException {
    Access top = of(old);
    boolean wasFolder = old.isFolder();
    if (!draft.isFolder()) {
      (wasFolder ? top.withMode(top.mode & ~EXECUTE & 0777) : top).give(draft);
      return;
    }
    Access folders = top.withMode(top.mode | OWNER | (wasFolder ? 0 : (top.mode & READ) >> 2));
    List<String> oldFiles = wasFolder ? old.files() : List.of();
    int fileMode = oldFiles.isEmpty() ? top.mode & 0666 : 0666;
    for (String name : oldFiles) {
      Access file = of(old.child(name));
      fileMode &= file.group.equals(top.group) ? file.mode : file.mode & ~GROUP;
    }
    folders.giveToFolder(draft, old, top.withMode(fileMode));
  }

  private void giveToFolder(Place folder, Place old, Access files) throws IOException {
    for (FileStatus entry : folder.list()) {
      String name = entry.getPath().getName();
      if (entry.isDirectory()) {
        Access inner = old.child(name).isFolder() ? of(old.child(name)) : this;
        inner.withMode(inner.mode | OWNER).giveToFolder(folder.child(name), old.child(name), files);
      } else {
        files.give(folder.child(name));
      }
    }
    give(folder);
  }

  private Access withMode(int other) {
    return new Access(other, group);
  }

  private static Access of(Place place) throws IOException {
    if (place.isLocal()) {
      Map<String, Object> unix = Files.readAttributes(place.local(), "unix:mode,gid");
      return new Access((int) unix.getOrDefault("mode", 0) & ALL, String.valueOf(unix.get("gid")));
    }
    FileStatus status = place.status();
    return new Access(status.getPermission().toShort(), status.getGroup());
  }

  /** If this user may not give the group, the group's rights must not pass to another. */
  private void give(Place place) throws IOException {
    Access present = of(place);
    int given = present.group.equals(group) || tryToGiveGroup(place) ? mode : mode & ~GROUP;
    if (given == present.mode) {
      return;
    }
    if (place.isLocal()) {
      Files.setAttribute(place.local(), "unix:mode", given);
    } else {
      place.fs().setPermission(place.path(), new FsPermission((short) given));
    }
  }

  private boolean tryToGiveGroup(Place place) throws IOException {
    try {
      if (place.isLocal()) {
        Files.setAttribute(place.local(), "unix:gid", Integer.valueOf(group));
      } else {
        place.fs().setOwner(place.path(), null, group);
      }
      return true;
    } catch (FileSystemException | AccessControlException notAMember) {
      return false;
    }
  }
}
