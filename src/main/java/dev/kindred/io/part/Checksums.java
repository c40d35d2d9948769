package dev.kindred.io.part;

import dev.kindred.io.fs.Place;
import dev.kindred.model.KindredException;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.zip.CRC32C;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FilterFileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Guards a stored file of any format with a CRC-32C for each 32 KiB, so that a look-up verifies
 * only what it reads. The checksums lie in a file of their own, which other readers do not see.
 */
public final class Checksums {
  private static final String FOLDER = "_checksums/";
  private static final String SUFFIX = ".crc32c";
  private static final int CHUNK_BYTES = 32 << 10;

  private Checksums() {}

  /**
   * Returns the same file, whose streams fail where they meet a changed byte. The first release
   * wrote no checksums, so a file that has none is read as it is.
   */
  public static Place verifying(Place file) throws IOException {
    if (!fileOf(file).exists()) {
      return file;
    }
    var fs =
        new FilterFileSystem(file.fs()) {
          @Override
          public FSDataInputStream open(Path path, int bufferSize) throws IOException {
            return new FSDataInputStream(new Input(file));
          }
        };
    return new Place(fs, file.path());
  }

  /** Creates a file. Closing it writes its checksums. */
  public static FSDataOutputStream create(Place file) throws IOException {
    return new FSDataOutputStream(new Output(file), null);
  }

  /** Returns where a file's checksums lie. */
  public static Place fileOf(Place file) {
    return file.parent().child(FOLDER + file.name() + SUFFIX);
  }

  /** Returns the path that a file of checksums guards, and any other path unchanged. */
  public static String guardedBy(String path) {
    return path.contains(FOLDER) && path.endsWith(SUFFIX)
        ? path.substring(0, path.length() - SUFFIX.length()).replace(FOLDER, "")
        : path;
  }

  private static final class Output extends OutputStream {
    private final Place file;
    private final OutputStream out;
    private final CRC32C crc = new CRC32C();
    private final ByteArrayOutputStream sums = new ByteArrayOutputStream();
    private int inChunk;

    Output(Place file) throws IOException {
      this.file = file;
      out = file.create();
    }

    @Override
    public void write(int b) throws IOException {
      write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      out.write(bytes, from, length);
      for (int done = 0; done < length; ) {
        int count = Math.min(length - done, CHUNK_BYTES - inChunk);
        crc.update(bytes, from + done, count);
        done += count;
        inChunk += count;
        if (inChunk == CHUNK_BYTES) {
          endChunk();
        }
      }
    }

    @Override
    public void close() throws IOException {
      out.close();
      if (inChunk > 0) {
        endChunk();
      }
      try (OutputStream checksums = fileOf(file).create()) {
        sums.writeTo(checksums);
      }
    }

    private void endChunk() throws IOException {
      new DataOutputStream(sums).writeInt((int) crc.getValue());
      crc.reset();
      inChunk = 0;
    }
  }

  private static final class Input extends FSInputStream {
    private final Place file;
    private final long length;
    private final IntBuffer sums;
    private final FSDataInputStream in;
    private final byte[] chunk = new byte[CHUNK_BYTES];
    private long chunkStart = -1;
    private long position;

    Input(Place file) throws IOException {
      this.file = file;
      length = file.status().getLen();
      sums = ByteBuffer.wrap(fileOf(file).readAll()).asIntBuffer();
      in = file.open();
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int from, int most) throws IOException {
      if (position >= length) {
        return most == 0 ? 0 : -1;
      }
      int offset = (int) (position % CHUNK_BYTES);
      int size = (int) Math.min(CHUNK_BYTES, length - position + offset);
      if (chunkStart != position - offset) {
        load(position - offset, size);
      }
      int count = Math.min(most, size - offset);
      System.arraycopy(chunk, offset, into, from, count);
      position += count;
      return count;
    }

    @Override
    public void seek(long to) {
      position = to;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public boolean seekToNewSource(long target) {
      return false;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }

    private void load(long start, int size) throws IOException {
      in.seek(start);
      in.readFully(chunk, 0, size);
      var crc = new CRC32C();
      crc.update(chunk, 0, size);
      int number = (int) (start / CHUNK_BYTES);
      if (number >= sums.limit() || sums.get(number) != (int) crc.getValue()) {
        throw new KindredException(
            "%s is damaged: it does not match its checksums in %s. Copy the folder again, or make it again."
                .formatted(file, fileOf(file)));
      }
      chunkStart = start;
    }
  }
}
