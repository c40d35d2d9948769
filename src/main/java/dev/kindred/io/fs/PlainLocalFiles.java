package dev.kindred.io.fs;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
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

  @Override
  public void setPermission(Path path, FsPermission permission) {}

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    try {
      var file = Files.readAttributes(pathToFile(path).toPath(), BasicFileAttributes.class);
      long modified = file.lastModifiedTime().toMillis();
      return new FileStatus(
          file.size(), file.isDirectory(), 1, BLOCK_BYTES, modified, makeQualified(path));
    } catch (AccessDeniedException e) {
      throw e;
    } catch (FileSystemException e) {
      throw new FileNotFoundException(e.getMessage());
    }
  }
}
