package dev.kindred.io.row;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.SequenceInputStream;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;

/**
 * Decompresses bzip2 on several threads, and gives the text in order.
 *
 * <p>Its blocks are independent, and each begins with a marker of 48 bits at any bit offset. Each
 * is cut out, made into a stream of its own, and given to the library's decoder, which checks its
 * CRC. Hadoop's codec splits a file at the same markers. But a split of CSV must see the text in
 * front of it to know whether it begins inside quotes, and that codec cannot show it.
 */
final class ParallelBzip2Stream extends BulkInputStream {
  private static final int MARKER_BITS = 48;
  private static final long MARKER_MASK = (1L << MARKER_BITS) - 1;
  private static final long BLOCK_MARKER = 0x314159265359L;
  private static final long END_MARKER = 0x177245385090L;
  private static final int CRC_BITS = 32;
  private static final byte[] HEADER = {'B', 'Z', 'h', '9'};

  /** A block holds 900 kB before its runs are expanded, and compresses to little more at worst. */
  private static final int BLOCK_BYTES = 2 << 20;

  private static final int READ_BYTES = 64 << 10;
  private static final int BLOCKS_AHEAD =
      Math.min(2 * Runtime.getRuntime().availableProcessors(), 16);

  private final InputStream in;
  private final Deque<FutureTask<InputStream>> ahead = new ArrayDeque<>();
  private InputStream text = InputStream.nullInputStream();

  // The last marker found begins at bit `markerAt` of `stored`, which has `filled` bytes. The first
  // `scanned` were searched, and `bits` has the last eight of those.
  private final byte[] stored = new byte[BLOCK_BYTES];
  private int filled;
  private int scanned;
  private long bits;
  private long marker = END_MARKER;
  private int markerAt = -MARKER_BITS - CRC_BITS;
  private boolean ended;

  ParallelBzip2Stream(InputStream in) {
    this.in = in;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (true) {
      int count = text.read(into, offset, length);
      if (count >= 0) {
        return count;
      }
      while (!ended && ahead.size() < BLOCKS_AHEAD) {
        cutAtNextMarker();
      }
      if (ahead.isEmpty()) {
        return -1;
      }
      text = nextBlock();
    }
  }

  @Override
  public void close() throws IOException {
    ahead.forEach(task -> task.cancel(false));
    in.close();
  }

  /** Rather than wait for the first block, this thread decodes those that no other has begun. */
  private InputStream nextBlock() throws IOException {
    for (FutureTask<InputStream> task : ahead) {
      if (!ahead.getFirst().isDone()) {
        task.run();
      }
    }
    try {
      return ahead.removeFirst().get();
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw new IOException(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the run was stopped");
    }
  }

  /** Starts to decode the block that lies between the last marker and the next, if there is one. */
  private void cutAtNextMarker() throws IOException {
    boolean inBlock = marker == BLOCK_MARKER;
    int from = markerAt;
    ended = !findMarker();
    if (inBlock && !ended) {
      byte[] block = asStream(from, markerAt);
      var task = new FutureTask<>(() -> decode(block));
      ahead.add(task);
      ForkJoinPool.commonPool().execute(task);
    } else {
      // An end marker is followed by a CRC, and then by the file's end or another stream's header.
      int streamEnd = (from + MARKER_BITS + CRC_BITS + Byte.SIZE - 1) / Byte.SIZE;
      if (inBlock
          || (ended ? filled != streamEnd : markerAt != (streamEnd + HEADER.length) * Byte.SIZE)) {
        throw new IOException("a bzip2 block is cut or damaged");
      }
    }
    int done = Math.max(markerAt / Byte.SIZE, 0);
    System.arraycopy(stored, done, stored, 0, filled - done);
    filled -= done;
    scanned -= done;
    markerAt -= done * Byte.SIZE;
  }

  private boolean findMarker() throws IOException {
    while (scanned < filled || readMore()) {
      bits = bits << Byte.SIZE | (stored[scanned++] & 0xff);
      for (int shift = 0; shift < Byte.SIZE; shift++) {
        long candidate = bits >>> shift & MARKER_MASK;
        if (candidate == BLOCK_MARKER || candidate == END_MARKER) {
          marker = candidate;
          markerAt = scanned * Byte.SIZE - shift - MARKER_BITS;
          return true;
        }
      }
    }
    return false;
  }

  private boolean readMore() throws IOException {
    int count = in.readNBytes(stored, filled, Math.min(READ_BYTES, stored.length - filled));
    filled += count;
    return count > 0;
  }

  /** Puts a header before a block, and an end after it. The CRC of a lone block is its stream's. */
  private byte[] asStream(int fromBit, int toBit) {
    int length = toBit - fromBit;
    int toByte = (toBit + Byte.SIZE - 1) / Byte.SIZE;
    BigInteger block = lowBits(new BigInteger(1, stored, 0, toByte).shiftRight(-toBit & 7), length);
    BigInteger crc = lowBits(block.shiftRight(length - MARKER_BITS - CRC_BITS), CRC_BITS);
    return new BigInteger(HEADER)
        .shiftLeft(length)
        .or(block)
        .shiftLeft(MARKER_BITS)
        .or(BigInteger.valueOf(END_MARKER))
        .shiftLeft(CRC_BITS)
        .or(crc)
        .shiftLeft(-length & 7)
        .toByteArray();
  }

  private static BigInteger lowBits(BigInteger number, int count) {
    return number.xor(number.shiftRight(count).shiftLeft(count));
  }

  /**
   * Long runs can expand a block fifty times. The rest of such a block is decoded as it is read.
   */
  private static InputStream decode(byte[] stream) throws IOException {
    InputStream decoder = Compression.BZIP2.decompress(new ByteArrayInputStream(stream));
    byte[] first = decoder.readNBytes(BLOCK_BYTES);
    InputStream decoded = new ByteArrayInputStream(first);
    return first.length < BLOCK_BYTES ? decoded : new SequenceInputStream(decoded, decoder);
  }
}
