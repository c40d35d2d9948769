package dev.kindred.shuffle.task;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.kindred.bytes.Cursor;
import dev.kindred.model.Block;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps copies of blocks: on the heap up to a limit, and the rest on disk. Only its owner can open
 * the file, and it has no name, so it goes with the process however that ends.
 *
 * <p>One thread adds blocks. Afterwards any number may read them.
 */
public final class BlockStore implements AutoCloseable {
  private final Path folder;
  private long heapLeft;
  private @Nullable FileChannel file;
  private long fileBytes;

  public BlockStore(long heapBytes, Path folder) {
    heapLeft = heapBytes;
    this.folder = folder;
  }

  /** Frees the disk that this block and the others of its store take. */
  public static void closeStoreOf(Block block) {
    if (block instanceof Kept kept) {
      kept.store.close();
    }
  }

  public Kept keep(Block block) {
    ByteBuffer entries = block.getEntries().duplicate();
    int size = entries.remaining();
    heapLeft -= size;
    if (heapLeft >= 0) {
      return new Kept(this, block, size, Cursor.of(entries).copyRest(), 0);
    }
    try {
      if (file == null) {
        file =
            FileChannel.open(
                Files.createTempFile(folder, "kindred", null), READ, WRITE, DELETE_ON_CLOSE);
      }
      while (entries.hasRemaining()) {
        file.write(entries);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    fileBytes += size;
    return new Kept(this, block, size, null, fileBytes - size);
  }

  @Override
  public void close() {
    try {
      if (file != null) {
        file.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ByteBuffer read(long position, ByteBuffer into) {
    try {
      while (into.hasRemaining()) {
        if (requireNonNull(file).read(into, position + into.position()) < 0) {
          throw new EOFException("a scratch file ended early");
        }
      }
      return into.flip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A block whose entries lie in a store. MemPipeline groups these in place of the entries. */
  static final class Kept extends Block {
    private final BlockStore store;
    private final int size;
    private final byte @Nullable [] onHeap;
    private final long position;

    private Kept(BlockStore store, Block block, int size, byte @Nullable [] onHeap, long position) {
      setOutput(block.getOutput());
      setPart(block.getPart());
      this.store = store;
      this.size = size;
      this.onHeap = onHeap;
      this.position = position;
    }

    int size() {
      return size;
    }

    /** Returns the entries. If they are on disk, it asks for an array of at least their size. */
    ByteBuffer read(IntFunction<byte[]> buffer) {
      return onHeap != null
          ? ByteBuffer.wrap(onHeap)
          : store.read(position, ByteBuffer.wrap(buffer.apply(size), 0, size));
    }

    @Override
    public ByteBuffer getEntries() {
      return read(byte[]::new);
    }
  }
}
