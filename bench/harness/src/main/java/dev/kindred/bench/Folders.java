package dev.kindred.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.commons.io.FileUtils;

/** Chores on files and folders. */
final class Folders {
  private Folders() {}

  /** Makes a file or folder unless it exists. It appears whole or not at all. */
  static Path makeOnce(Path target, PathAction maker) throws IOException {
    if (Files.notExists(target)) {
      System.err.println("Making " + target);
      Files.createDirectories(target.getParent());
      Path draft = Path.of(target + "." + ProcessHandle.current().pid() + ".partial");
      draft.toFile().deleteOnExit(); // For Ctrl-C.
      try {
        maker.accept(draft);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        delete(draft);
      }
    }
    return target;
  }

  /** Deletes a file or a folder, if it exists, without following links. */
  static void delete(Path path) throws IOException {
    if (Files.exists(path)) {
      MoreFiles.deleteRecursively(path, RecursiveDeleteOption.ALLOW_INSECURE);
    }
  }

  static void copy(Path folder, Path target) throws IOException {
    FileUtils.copyDirectory(folder.toFile(), target.toFile());
  }
}
