package dev.kindred.block;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.kindred.kernel.Cursor;
import dev.kindred.model.Block;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one part, which can be read any number of times and in no fixed order. Those that
 * do not fit in memory wait in a file that only its owner can open, and that has no name.
 */
public final class Spool implements AutoCloseable {
  private final long memoryBytes;
  private final List<byte[]> held = new ArrayList<>();
  private final IntArrayList spilledSizes = new IntArrayList();
  private @Nullable FileChannel file;
  private long bytes;

  Spool(Task task) {
    memoryBytes = task.heapBytes() / 5;
  }

  /** Returns the size of all entries. */
  public long bytes() {
    return bytes;
  }

  /** Hands over each block's entries. They are valid only during the call. */
  public void forEach(Consumer<Cursor> reader) {
    var cursor = new Cursor();
    held.forEach(entries -> reader.accept(cursor.set(entries, 0, entries.length)));
    byte[] buffer = {};
    long position = 0;
    for (int i = 0; file != null && i < spilledSizes.size(); i++) {
      int size = spilledSizes.getInt(i);
      buffer = ByteArrays.grow(buffer, size, 0);
      read(file, ByteBuffer.wrap(buffer, 0, size), position);
      position += size;
      reader.accept(cursor.set(buffer, 0, size));
    }
  }

  @Override
  public void close() {
    held.clear();
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Copies the block, since a reducer reuses it. */
  void add(Block block) {
    ByteBuffer entries = block.getEntries().duplicate();
    bytes += entries.remaining();
    if (bytes <= memoryBytes) {
      byte[] copy = new byte[entries.remaining()];
      entries.get(copy);
      held.add(copy);
    } else {
      spill(entries);
    }
  }

  private void spill(ByteBuffer entries) {
    try {
      if (file == null) {
        file =
            FileChannel.open(Files.createTempFile("kindred", null), READ, WRITE, DELETE_ON_CLOSE);
      }
      spilledSizes.add(entries.remaining());
      while (entries.hasRemaining()) {
        file.write(entries);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void read(FileChannel file, ByteBuffer into, long position) {
    try {
      while (into.hasRemaining()) {
        if (file.read(into, position + into.position()) < 0) {
          throw new EOFException("a scratch file ended early");
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
