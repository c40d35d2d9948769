package dev.kindred.io.format;

import dev.kindred.io.fs.Place;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReadAheadInputStream;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * A range of a file's bytes. Each format moves the two ends to its own boundaries, in such a way
 * that every row belongs to exactly one of the extents that cover the file.
 */
public record Extent(
    Place file,
    long fileLength,
    Compression compression,
    long start,
    long end,
    AtomicLong bytesRead) {
  private static final int BUFFER_BYTES = 16 << 10;
  private static final int READ_AHEAD_BYTES = 1 << 20;

  public Extent(Place file, long fileLength, Compression compression, long start, long end) {
    this(file, fileLength, compression, start, end, new AtomicLong());
  }

  /** Returns roughly how much of it has been read, from 0 to 1. */
  public double progress() {
    return Math.min((double) bytesRead.get() / Math.max(end - start, 1), 1);
  }

  /** Tells {@link #progress} how far a format that reads the file by itself has come. */
  public void reached(long offset) {
    bytesRead.lazySet(offset - start);
  }

  void advance(long bytes) {
    bytesRead.addAndGet(bytes);
  }

  /** Opens bytes {@code [from, to)} of the file, and decompresses them. */
  InputStream open(long from, long to) throws IOException {
    FSDataInputStream raw = file.open();
    try {
      raw.seek(from);
      InputStream range =
          counted(BoundedInputStream.builder().setInputStream(raw).setMaxCount(to - from).get());
      return compression.decompress(
          new UnsynchronizedBufferedInputStream.Builder()
              .setInputStream(range)
              .setBufferSize(BUFFER_BYTES)
              .get());
    } catch (IOException e) {
      raw.close();
      throw e;
    }
  }

  /** Like {@link #open}. A large compressed file, which cannot be split, gets a second thread. */
  InputStream openToRead(long from, long to) throws IOException {
    InputStream in = open(from, to);
    return compression == Compression.NONE || to - from < READ_AHEAD_BYTES
        ? in
        : ReadAheadInputStream.builder().setInputStream(in).setBufferSize(READ_AHEAD_BYTES).get();
  }

  private InputStream counted(InputStream in) {
    return new ProxyInputStream(in) {
      @Override
      protected void afterRead(int count) {
        advance(Math.max(count, 0));
      }

      @Override
      public int available() {
        return 0; // A decoder asks at every read, and the answer would take two system calls.
      }
    };
  }
}
