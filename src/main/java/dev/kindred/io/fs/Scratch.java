package dev.kindred.io.fs;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.fs.FileStatus;

/** One run's folder for temporary files. They hold personal data, so only its owner can enter. */
public final class Scratch implements Closeable {
  private static final String PREFIX = "kindred-scratch-";

  private final FolderLock lock;

  private Scratch(FolderLock lock) {
    this.lock = lock;
  }

  /** Makes a new folder in {@code parent}, and clears away those of this user's killed runs. */
  public static Scratch create(Place parent) throws IOException {
    while (true) {
      Place folder =
          parent.child(PREFIX + Long.toUnsignedString(ThreadLocalRandom.current().nextLong(), 36));
      // Another run's sweep can take a folder that is not locked yet; then a new name is tried.
      Optional<FolderLock> lock =
          folder.exists() ? Optional.empty() : FolderLock.tryAcquire(folder);
      if (lock.isPresent()) {
        sweep(parent, folder);
        return new Scratch(lock.get());
      }
    }
  }

  public Place folder() {
    return lock.folder();
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }

  private static void sweep(Place parent, Place own) throws IOException {
    for (FileStatus entry :
        parent.fs().listStatus(parent.path(), path -> path.getName().startsWith(PREFIX))) {
      Place folder = parent.at(entry.getPath());
      try {
        if (entry.isDirectory() && owner(folder).equals(owner(own))) {
          Optional<FolderLock> dead = FolderLock.tryAcquire(folder);
          if (dead.isPresent()) {
            dead.get().close();
          }
        }
      } catch (IOException e) {
        // Its run has just ended, or another is clearing it. This run does not depend on it.
      }
    }
  }

  /** A link is nobody's folder, so nothing is ever deleted through one. */
  private static String owner(Place folder) throws IOException {
    if (!folder.isLocal()) {
      return folder.status().getOwner();
    }
    return Files.isSymbolicLink(folder.local())
        ? ""
        : Files.getOwner(folder.local(), LinkOption.NOFOLLOW_LINKS).getName();
  }
}
