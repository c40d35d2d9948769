package dev.kindred.shuffle.task;

import dev.kindred.bytes.Cursor;
import java.io.Serializable;
import java.util.function.Consumer;
import org.apache.crunch.types.PType;

/** Says what the entries of some blocks are, and turns them into typed records. */
public interface Codec<T> extends Serializable {
  /** Returns the name that these blocks carry. The outputs of one step have different names. */
  String name();

  PType<T> type();

  /** Hands over a new record for each of a block's entries. */
  void decode(Cursor entries, Consumer<T> out);
}
