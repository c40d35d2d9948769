package dev.kindred.io.row;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kindred.io.fs.Place;
import dev.kindred.io.fs.UnreadableException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReadAheadInputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * A range of a file's bytes. Each format moves the two ends to its own boundaries, in such a way
 * that every row belongs to exactly one of the extents that cover the file.
 *
 * <p>A log may grow during a run, and only its first {@code fileLength} bytes are read. If it is
 * truncated or replaced, reading fails.
 *
 * @param fingerprint a checksum of both ends of those bytes, taken before the run
 */
public record Extent(
    Place file,
    long fileLength,
    long fingerprint,
    Compression compression,
    long start,
    long end,
    AtomicLong bytesRead) {
  private static final int FINGERPRINT_BYTES = 4 << 10;
  private static final int READ_AHEAD_BYTES = 1 << 20;
  private static final int LARGEST_CHECKED_FILE = 32 << 20;

  public Extent(
      Place file,
      long fileLength,
      long fingerprint,
      Compression compression,
      long start,
      long end) {
    this(file, fileLength, fingerprint, compression, start, end, new AtomicLong());
  }

  /** Returns all of a file, with its fingerprint and its compression. */
  public static Extent whole(Place file, long length) throws IOException {
    try (FSDataInputStream in = file.open()) {
      String magic = new String(in.readNBytes(Compression.MAGIC_BYTES), ISO_8859_1);
      Compression compression = length == 0 ? Compression.NONE : Compression.of(file.name(), magic);
      return new Extent(file, length, fingerprint(in, length), compression, 0, length);
    }
  }

  /** Returns roughly how much of it has been read, from 0 to 1. */
  public double progress() {
    return Math.min((double) bytesRead.get() / Math.max(end - start, 1), 1);
  }

  /** Tells {@link #progress} how far a format that reads the file by itself has come. */
  public void reached(long offset) {
    bytesRead.lazySet(offset - start);
  }

  public void advance(long bytes) {
    bytesRead.addAndGet(bytes);
  }

  /** Fails if the file was truncated or replaced. For formats that open it by themselves. */
  public void checkUnchanged() throws IOException {
    openFile().close();
  }

  /**
   * Fails if a compressed file is corrupt. Such a file gives nonsense long before its checksum is
   * reached, and a row must not be blamed for that. A large file is not worth the wait.
   */
  public void checkIntact() throws IOException {
    if (compression != Compression.NONE && fileLength <= LARGEST_CHECKED_FILE) {
      try (InputStream in =
          new Extent(file, fileLength, fingerprint, compression, 0, fileLength).openBeginning()) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    }
  }

  /** Opens the file as it is stored, and fails if it was truncated or replaced. */
  public FSDataInputStream openFile() throws IOException {
    FSDataInputStream in = file.open();
    try {
      checkFingerprint(in);
      return in;
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  /** Opens the file at its beginning, and decompresses it on this thread alone. */
  public InputStream openBeginning() throws IOException {
    return decompressed(new Range(0, fileLength));
  }

  /**
   * Opens bytes {@code [from, to)} of the file, and decompresses them. A compressed file cannot be
   * split, so a large one is decompressed on other threads.
   */
  public InputStream open(long from, long to) throws IOException {
    var range = new Range(from, to);
    if (compression == Compression.NONE || to - from < READ_AHEAD_BYTES) {
      return decompressed(range);
    }
    return compression == Compression.BZIP2
        ? new ParallelBzip2Stream(range)
        : ReadAheadInputStream.builder()
            .setInputStream(failingIfCut(decompressed(range)))
            .setBufferSize(READ_AHEAD_BYTES)
            .get();
  }

  private InputStream decompressed(Range range) throws IOException {
    try {
      return compression.decompress(range);
    } catch (IOException e) {
      range.close();
      throw e;
    }
  }

  /** A decoder reports a cut with the exception that reading ahead takes for a proper end. */
  private static InputStream failingIfCut(InputStream in) {
    return new ProxyInputStream(in) {
      @Override
      protected void handleIOException(IOException e) throws IOException {
        throw e instanceof EOFException ? new IOException("it ends too early", e) : e;
      }
    };
  }

  private void checkFingerprint(FSDataInputStream in) throws IOException {
    if (fingerprint(in, fileLength) != fingerprint) {
      throw changed();
    }
  }

  private static long fingerprint(FSDataInputStream in, long length) throws IOException {
    var checksum = new CRC32();
    byte[] bytes = new byte[(int) Math.min(length, FINGERPRINT_BYTES)];
    try {
      for (long offset : new long[] {0, length - bytes.length}) {
        in.readFully(offset, bytes);
        checksum.update(bytes);
      }
    } catch (EOFException e) {
      throw changed();
    }
    return checksum.getValue();
  }

  private static UnreadableException changed() {
    return new UnreadableException(
        "it was truncated or replaced during the run, as when logs are rotated."
            + " Run again, or read a copy");
  }

  /** Some bytes of the file as it is stored. */
  private final class Range extends BulkInputStream {
    private final FSDataInputStream in;
    private long left;

    Range(long from, long to) throws IOException {
      in = openFile();
      in.seek(from);
      left = to - from;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      if (left == 0) {
        checkFingerprint(in); // A log that was truncated may have grown again.
        return -1;
      }
      int count = in.read(into, offset, (int) Math.min(length, left));
      if (count < 0) {
        throw changed();
      }
      left -= count;
      advance(count);
      return count;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
