package dev.kindred.io.fs;

import dev.kindred.model.KindredException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Optional;

/**
 * An output that is built in a hidden folder beside its place, and then renamed into it.
 *
 * <p>Replacing a folder takes two renames. In between, the old one waits under a sibling name, from
 * which {@link #recover} puts it back. It is deleted only when a whole output has taken its place.
 * The new output gets the mode and the group of the one that it replaces.
 */
public final class StagedOutput implements Closeable {
  /** The file that marks a folder as whole. */
  public static final String SUCCESS = "_SUCCESS";

  /** Fails if what lies at the output's place must not be replaced. */
  public interface Guard {
    void checkReplaceable(Place existing) throws IOException;
  }

  private final Place target;
  private final Guard guard;
  private final FolderLock lock;
  private boolean closed;

  private StagedOutput(Place target, Guard guard, FolderLock lock) {
    this.target = target;
    this.guard = guard;
    this.lock = lock;
  }

  /** Claims the place. It fails if another run has, or if the guard protects what is there. */
  public static StagedOutput begin(Place place, Guard guard) throws IOException {
    Place target = place.real();
    FolderLock lock =
        FolderLock.tryAcquire(staging(target))
            .orElseThrow(
                () ->
                    new KindredException(
                        "Another run is writing %s. Wait for it, or choose another -o."
                            .formatted(target)));
    var output = new StagedOutput(target, guard, lock);
    try {
      settle(target);
      output.checkTarget();
      return output;
    } catch (IOException | RuntimeException e) {
      output.close();
      throw e;
    }
  }

  /** Puts back a result that a killed run had moved aside. */
  public static void recover(Place place) throws IOException {
    if (!place.exists() && aside(place).exists()) {
      Optional<FolderLock> free = FolderLock.tryAcquire(staging(place));
      if (free.isPresent()) {
        try (FolderLock lock = free.get()) {
          settle(place);
        }
      }
    }
  }

  /** Returns where to build the file or the folder. Nothing is there yet. */
  public Place draft() {
    return lock.folder().child("draft");
  }

  public synchronized void commit() throws IOException {
    if (closed) {
      throw new InterruptedIOException("the run was stopped");
    }
    checkTarget(); // It may have changed during the run.
    if (target.exists()) {
      Access.copy(target, draft());
    }
    boolean oneRename = !target.exists() || (target.isLocal() && !target.isFolder());
    if (!oneRename) {
      target.renameTo(aside(target));
    }
    try {
      draft().renameTo(target);
    } finally {
      settle(target);
    }
  }

  /** Deletes the draft, unless it was committed. It waits for a commit that is under way. */
  @Override
  public synchronized void close() throws IOException {
    closed = true;
    lock.close();
  }

  private void checkTarget() throws IOException {
    if (target.exists()) {
      guard.checkReplaceable(target);
    }
  }

  /** Ends a replacement, one way or the other. The caller holds the lock. */
  private static void settle(Place target) throws IOException {
    Place aside = aside(target);
    if (!aside.exists()) {
      return;
    }
    if (!target.exists()) {
      aside.renameTo(target);
    } else if (!target.isFolder() || target.child(SUCCESS).exists()) {
      // Renamed first, so that a half-deleted result can never be put back.
      Place replaced = staging(target).child("replaced");
      replaced.delete();
      aside.renameTo(replaced);
    } else {
      throw new KindredException(
          "A killed run left the earlier result in %s, and %s is something else. Move one away."
              .formatted(aside, target));
    }
  }

  private static Place staging(Place target) {
    return target.parent().child("." + target.name() + ".kindred-new");
  }

  private static Place aside(Place target) {
    return target.parent().child("." + target.name() + ".kindred-old");
  }
}
