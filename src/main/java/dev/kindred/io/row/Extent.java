package dev.kindred.io.row;

import dev.kindred.io.fs.Place;
import java.io.EOFException;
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
 *
 * @param fingerprint tells whether the file is still the one that was surveyed
 * @param longestRow no row that lies across an end is taken to be longer. Finding an end of
 *     delimited text may read this much in front of it
 */
public record Extent(
    Place file,
    long fileLength,
    long fingerprint,
    Compression compression,
    long start,
    long end,
    int longestRow,
    AtomicLong bytesRead) {
  private static final int BUFFER_BYTES = 16 << 10;
  private static final int READ_AHEAD_BYTES = 1 << 20;
  private static final int LONGEST_SAMPLED_ROW = 1 << 20;

  public Extent(Place file, long fileLength, Compression compression, long start, long end) {
    this(file, fileLength, 0, compression, start, end);
  }

  public Extent(
      Place file,
      long fileLength,
      long fingerprint,
      Compression compression,
      long start,
      long end) {
    this(file, fileLength, fingerprint, compression, start, end, Row.LARGEST, new AtomicLong());
  }

  /** Returns the same range for a sample, whose ends are much quicker to find. */
  public Extent sampled() {
    return new Extent(
        file, fileLength, fingerprint, compression, start, end, LONGEST_SAMPLED_ROW, bytesRead);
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

  /** Opens bytes {@code [from, to)} of the file, and decompresses them. */
  public InputStream open(long from, long to) throws IOException {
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
  public InputStream openToRead(long from, long to) throws IOException {
    InputStream in = open(from, to);
    return compression == Compression.NONE || to - from < READ_AHEAD_BYTES
        ? in
        : ReadAheadInputStream.builder()
            .setInputStream(failingIfCut(in))
            .setBufferSize(READ_AHEAD_BYTES)
            .get();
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
