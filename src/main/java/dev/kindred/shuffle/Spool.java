package dev.kindred.shuffle;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Cursor;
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
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The blocks of one part, which can be read any number of times and in no fixed order. Those that
 * do not fit in memory wait in a file that only its owner can open, and that has no name.
 */
public final class Spool implements AutoCloseable {
  private static final int BUFFER_BYTES = 512 << 10;

  private final long memoryBytes;
  // The first `heldCount` buffers hold blocks. They are reused from part to part, to stay in cache.
  private final List<Bytes> held = new ArrayList<>();
  private int heldCount;
  private final IntArrayList spilledSizes = new IntArrayList();
  private @Nullable FileChannel file;
  private long bytes;
  private Iterator<Block> unread = Collections.emptyIterator();

  Spool(Task task) {
    memoryBytes = task.heapBytes() / 5;
  }

  /** Returns the size of all entries. */
  public long bytes() {
    unread.forEachRemaining(this::add);
    return bytes;
  }

  /** Hands over all entries, some whole blocks at a time. They are valid only during the call. */
  public void forEach(Consumer<Cursor> reader) {
    unread.forEachRemaining(this::add);
    forEachLastTime(reader);
  }

  /**
   * Like {@link #forEach}, but blocks that are still with the reducer are never copied or kept. So
   * nothing may be asked of the spool afterwards.
   */
  public void forEachLastTime(Consumer<Cursor> reader) {
    var cursor = new Cursor();
    for (Bytes entries : held.subList(0, heldCount)) {
      reader.accept(cursor.set(entries.array(), 0, entries.size()));
    }
    byte[] buffer = {};
    long position = 0;
    for (int i = 0; file != null && i < spilledSizes.size(); i++) {
      int size = spilledSizes.getInt(i);
      buffer = ByteArrays.grow(buffer, size, 0);
      read(file, ByteBuffer.wrap(buffer, 0, size), position);
      position += size;
      reader.accept(cursor.set(buffer, 0, size));
    }
    unread.forEachRemaining(block -> reader.accept(Cursor.of(block.getEntries())));
  }

  /** Empties the spool. It can then take another part. */
  @Override
  public void close() {
    heldCount = 0;
    bytes = 0;
    spilledSizes.clear();
    try {
      if (file != null) {
        file.close();
        file = null;
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Takes these blocks when they are first asked for. */
  void takeFrom(Iterator<Block> blocks) {
    unread = blocks;
  }

  /** Copies the block, since a reducer reuses it. */
  void add(Block block) {
    ByteBuffer entries = block.getEntries().duplicate();
    bytes += entries.remaining();
    if (bytes <= memoryBytes) {
      hold(entries);
    } else {
      spill(entries);
    }
  }

  private void hold(ByteBuffer entries) {
    if (heldCount == 0 || held.get(heldCount - 1).size() + entries.remaining() > BUFFER_BYTES) {
      if (heldCount == held.size()) {
        held.add(new Bytes(BUFFER_BYTES));
      }
      held.get(heldCount++).clear();
    }
    held.get(heldCount - 1)
        .put(entries.array(), entries.arrayOffset() + entries.position(), entries.remaining());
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
