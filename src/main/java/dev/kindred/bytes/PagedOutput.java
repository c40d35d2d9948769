package dev.kindred.bytes;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * Writes a file in pieces of one size, which the page cache takes twice as fast as uneven ones. So
 * it ignores {@link #flush}, and the file is whole only when closed.
 *
 * <p>Unlike Hadoop's own stream it fails when its thread is interrupted, so a killed task ends.
 */
public final class PagedOutput extends OutputStream {
  private static final int PIECE_BYTES = 64 << 10;

  private final FileChannel file;
  private final ByteBuffer piece = ByteBuffer.allocate(PIECE_BYTES);

  public PagedOutput(FileChannel file) {
    this.file = file;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int from, int length) throws IOException {
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, piece.remaining());
      if (!piece.put(bytes, from + done, count).hasRemaining()) {
        writePiece();
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (file) {
      writePiece();
    }
  }

  /** Writes what waits, even if it is less than a piece. */
  public void writePiece() throws IOException {
    try {
      for (piece.flip(); piece.hasRemaining(); ) {
        file.write(piece);
      }
    } finally {
      piece.clear();
    }
  }
}
