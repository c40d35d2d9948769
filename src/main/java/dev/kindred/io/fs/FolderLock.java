package dev.kindred.io.fs;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;

/**
 * A private folder that belongs to one living process. Taking it over from a dead one empties it,
 * and closing it deletes it.
 *
 * <p>A local folder is held by a file lock, which ends with the process however that dies. Other
 * file systems have none, so there the holder keeps touching the lock file.
 */
final class FolderLock implements Closeable {
  private static final String LOCK_FILE = "_lock";
  private static final Duration HEARTBEAT = Duration.ofSeconds(10);
  private static final Duration DEAD_AFTER = Duration.ofMinutes(2);

  // Closing any channel to a file drops this process's lock on it, so none may be opened twice.
  private static final Set<String> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final Place folder;
  private final Closeable hold;
  private boolean closed;

  private FolderLock(Place folder, Closeable hold) {
    this.folder = folder;
    this.hold = hold;
  }

  /** Creates or takes over the folder. Returns nothing if a living process holds it. */
  static Optional<FolderLock> tryAcquire(Place folder) throws IOException {
    String key = folder.path().toString();
    if (!HELD_HERE.add(key)) {
      return Optional.empty();
    }
    Optional<FolderLock> lock = Optional.empty();
    try {
      folder.createPrivateFolder();
      Place file = folder.child(LOCK_FILE);
      lock =
          (folder.isLocal() ? lockLocal(file.local()) : lockShared(file))
              .map(hold -> new FolderLock(folder, hold));
      if (lock.isPresent()) {
        lock.get().empty();
      }
      return lock;
    } finally {
      if (lock.isEmpty()) {
        HELD_HERE.remove(key);
      }
    }
  }

  Place folder() {
    return folder;
  }

  @Override
  public synchronized void close() throws IOException {
    if (!closed) {
      closed = true;
      try (hold) {
        empty();
        folder.child(LOCK_FILE).delete();
        removeFolder();
      } finally {
        HELD_HERE.remove(folder.path().toString());
      }
    }
  }

  private void empty() throws IOException {
    for (FileStatus entry : folder.list()) {
      if (!entry.getPath().getName().equals(LOCK_FILE)) {
        folder.at(entry.getPath()).delete();
      }
    }
  }

  private void removeFolder() throws IOException {
    try {
      folder.fs().delete(folder.path(), false);
    } catch (IOException notEmpty) {
      if (!folder.child(LOCK_FILE).exists()) { // Otherwise the next holder has come already.
        folder.delete();
      }
    }
  }

  private static Optional<Closeable> lockLocal(Path file) throws IOException {
    FileChannel channel = null;
    try {
      channel = FileChannel.open(file, CREATE, WRITE);
      Object opened = identity(file);
      // A holder deletes the file before it lets go, and a lock on that file would hold nothing.
      if (channel.tryLock() != null && Objects.equals(opened, identity(file))) {
        return Optional.of(channel);
      }
    } catch (NoSuchFileException holderIsLeaving) {
      // The same answer as if it had not begun to.
    }
    if (channel != null) {
      channel.close();
    }
    return Optional.empty();
  }

  private static Object identity(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class).fileKey();
  }

  private static Optional<Closeable> lockShared(Place file) throws IOException {
    if (file.exists()) {
      if (System.currentTimeMillis() - file.status().getModificationTime()
          < DEAD_AFTER.toMillis()) {
        return Optional.empty();
      }
      file.delete();
    }
    try {
      file.fs().create(file.path(), false).close();
    } catch (FileAlreadyExistsException e) {
      return Optional.empty();
    }
    var heartbeat = new Timer("heartbeat", true);
    heartbeat.schedule(new Touch(file), HEARTBEAT.toMillis(), HEARTBEAT.toMillis());
    return Optional.of(heartbeat::cancel);
  }

  private static final class Touch extends TimerTask {
    private final Place file;

    Touch(Place file) {
      this.file = file;
    }

    @Override
    public void run() {
      try {
        file.fs().create(file.path(), true).close(); // Object stores cannot set a file's time.
      } catch (IOException e) {
        // A dozen beats may be missed before the holder is taken for dead.
      }
    }
  }
}
