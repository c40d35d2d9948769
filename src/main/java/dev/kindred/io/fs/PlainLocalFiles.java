package dev.kindred.io.fs;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.kindred.bytes.PagedOutput;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * Local files as any other program sees them: with no checksum files, and with the permissions that
 * the user's umask gives. Hadoop's own class starts {@code chmod} or {@code ls} for each file.
 */
public final class PlainLocalFiles extends RawLocalFileSystem {
  private static final long BLOCK_BYTES = 128 << 20;

  private static final Object CREATING = new Object();
  private static boolean sealed;

  /**
   * Lets no instance create any more files or folders. The JVM's other threads run on while it
   * shuts down, and would bring back what is being deleted.
   */
  public static void seal() {
    synchronized (CREATING) {
      sealed = true;
    }
  }

  @Override
  public void setPermission(Path path, FsPermission permission) {}

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    try {
      BasicFileAttributes file = attributes(pathToFile(path).toPath());
      long modified = file.lastModifiedTime().toMillis();
      return new FileStatus(
          file.size(), file.isDirectory(), 1, BLOCK_BYTES, modified, makeQualified(path));
    } catch (AccessDeniedException e) {
      throw e;
    } catch (FileSystemException e) {
      throw new FileNotFoundException(e.getMessage());
    }
  }

  @Override
  protected boolean mkOneDirWithMode(Path path, File folder, FsPermission permission)
      throws IOException {
    synchronized (CREATING) {
      checkNotSealed();
      return folder.mkdir();
    }
  }

  @Override
  protected OutputStream createOutputStreamWithMode(
      Path path, boolean append, FsPermission permission) throws IOException {
    synchronized (CREATING) {
      checkNotSealed();
      return new PagedOutput(
          FileChannel.open(
              pathToFile(path).toPath(), CREATE, WRITE, append ? APPEND : TRUNCATE_EXISTING));
    }
  }

  /** A link that leads nowhere counts as a file, since a listing would drop it unnoticed. */
  private static BasicFileAttributes attributes(java.nio.file.Path file) throws IOException {
    try {
      return Files.readAttributes(file, BasicFileAttributes.class);
    } catch (NoSuchFileException e) {
      return Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
    }
  }

  private static void checkNotSealed() throws InterruptedIOException {
    if (sealed) {
      throw new InterruptedIOException("the run was stopped");
    }
  }
}
