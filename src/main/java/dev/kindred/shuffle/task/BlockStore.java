package dev.kindred.shuffle.task;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.kindred.bytes.Cursor;
import dev.kindred.bytes.PagedOutput;
import dev.kindred.model.Block;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Keeps copies of blocks: on the heap up to a limit, and the rest on disk. Only its owner can open
 * the file, and it has no name, so it goes with the process however that ends.
 *
 * <p>One thread adds blocks. Afterwards any number may read them.
 */
public final class BlockStore implements AutoCloseable {
  private final Path folder;
  private final Map<String, Int2ObjectOpenHashMap<Handle>> handles = new HashMap<>();
  private long heapLeft;
  private @Nullable FileChannel file;
  private @Nullable PagedOutput out;
  private long fileBytes;

  public BlockStore(Sizing sizing, Configuration conf) {
    heapLeft = sizing.blockHeapBytes(conf);
    folder = Sizing.spillFolder(conf);
  }

  /** Keeps a block. If it is the first of its part, {@code onFirst} gets the part's handle. */
  public void add(Block block, Consumer<Handle> onFirst) {
    var ofOutput =
        handles.computeIfAbsent(block.getOutput(), name -> new Int2ObjectOpenHashMap<>());
    int part = block.getPart();
    Handle handle = ofOutput.get(part);
    if (handle == null) {
      handle = new Handle(this, block);
      ofOutput.put(part, handle);
      onFirst.accept(handle);
    }
    ByteBuffer entries = block.getEntries();
    handle.bytes += entries.remaining();
    heapLeft -= entries.remaining();
    if (heapLeft >= 0) {
      handle.onHeap.add(Cursor.of(entries).copyRest());
    } else {
      handle.positions.add(fileBytes);
      handle.sizes.add(entries.remaining());
      write(entries);
    }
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

  private void write(ByteBuffer entries) {
    try {
      if (out == null) {
        Path created = Files.createTempFile(folder, "kindred", null);
        file = FileChannel.open(created, READ, WRITE, DELETE_ON_CLOSE);
        out = new PagedOutput(file);
      }
      out.write(entries.array(), entries.arrayOffset() + entries.position(), entries.remaining());
      fileBytes += entries.remaining();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private ByteBuffer read(long position, ByteBuffer into) {
    try {
      synchronized (this) {
        requireNonNull(out).writePiece(); // Only the first reader finds anything to write.
      }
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

  /**
   * Stands for all of a store's blocks of one part, in their order. On MemPipeline the tables of
   * blocks hold these, which have no entries of their own.
   */
  public static final class Handle extends Block {
    private final BlockStore store;
    private final List<byte[]> onHeap = new ArrayList<>();
    private final LongArrayList positions = new LongArrayList();
    private final IntArrayList sizes = new IntArrayList();
    private long bytes;

    private Handle(BlockStore store, Block first) {
      setOutput(first.getOutput());
      setPart(first.getPart());
      this.store = store;
    }

    public int blocks() {
      return onHeap.size() + sizes.size();
    }

    /** Returns a block's entries. For one on disk, it asks for an array of at least its size. */
    public Cursor read(int block, IntFunction<byte[]> buffer) {
      int onDisk = block - onHeap.size();
      if (onDisk < 0) {
        return Cursor.of(ByteBuffer.wrap(onHeap.get(block)));
      }
      int size = sizes.getInt(onDisk);
      return Cursor.of(
          store.read(positions.getLong(onDisk), ByteBuffer.wrap(buffer.apply(size), 0, size)));
    }

    /** Frees the disk that the blocks of all the store's parts take. */
    public void closeStore() {
      store.close();
    }

    long bytes() {
      return bytes;
    }
  }
}
