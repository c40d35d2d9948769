package dev.kindred.rank;

import dev.kindred.bytes.Slice;

/** A Bloom filter of ids, with two bits of one word for each. About 1 in 50 others passes too. */
final class WantedIds {
  private static final long SEED = 0xa4093822299f31d0L;
  private static final int IDS_PER_WORD = 4;

  private final long[] words;

  WantedIds(long ids) {
    words = new long[Math.toIntExact(ids / IDS_PER_WORD + 1)];
  }

  void add(Slice id) {
    long hash = id.hash(SEED);
    words[word(hash)] |= bits(hash);
  }

  boolean mayContain(Slice id) {
    long hash = id.hash(SEED);
    return (words[word(hash)] & bits(hash)) == bits(hash);
  }

  private int word(long hash) {
    return (int) (((hash >>> 32) * words.length) >>> 32);
  }

  private static long bits(long hash) {
    return (1L << hash) | (1L << (hash >>> 6));
  }
}
