package dev.kindred.shuffle.task;

import dev.kindred.bytes.Slice;
import org.apache.commons.codec.digest.MurmurHash3;

/** The partition function of all that is stored. It is Hive's, for bucketing version 2. */
public final class HiveHash {
  /** How a result's summary names this function. */
  public static final String NAME = "(murmur3_32(utf8, seed 104729) & 0x7fffffff) % parts";

  private static final int SEED = 104729;

  private HiveHash() {}

  // This variant is deprecated because it sign-extends the last bytes. Hive does that too.
  @SuppressWarnings("deprecation")
  public static int hash(Slice key) {
    return MurmurHash3.hash32(key.array(), key.from(), key.length(), SEED);
  }

  public static int partOf(Slice key, int parts) {
    return parts == 1 ? 0 : (hash(key) & Integer.MAX_VALUE) % parts;
  }
}
