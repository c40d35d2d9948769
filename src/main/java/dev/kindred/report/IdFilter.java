package dev.kindred.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.model.Count;
import dev.kindred.query.Queries;
import java.io.IOException;
import java.util.Base64;

/**
 * A Bloom filter of a result's ids, by which a report tells a user that it left out from one that
 * does not exist. {@code sources/id-filter.js} reads it.
 *
 * @param bits the filter, in Base64
 * @param hasUnmatched whether it also has the users who have no match
 */
record IdFilter(String bits, int probes, boolean hasUnmatched) {
  private static final int BYTES_PER_ID = 3;
  private static final int MOST_BYTES = 1_500_000;
  private static final int MOST_PROBES = 8;

  static IdFilter of(Queries queries) throws IOException {
    long users = Math.max(1, queries.summary().get(Count.USERS));
    byte[] bits = new byte[(int) Math.min(64 + BYTES_PER_ID * users, MOST_BYTES)];
    int bitCount = Byte.SIZE * bits.length;
    int probes = (int) Math.max(1, Math.min(Math.log(2) * bitCount / users, MOST_PROBES));
    queries
        .result()
        .forEachId(
            "",
            id -> {
              byte[] utf8 = id.getBytes(UTF_8);
              for (int probe = 0; probe < probes; probe++) {
                int bit = Integer.remainderUnsigned(hash(utf8, probe), bitCount);
                bits[bit / Byte.SIZE] |= (byte) (1 << (bit % Byte.SIZE));
              }
              return true;
            });
    return new IdFilter(Base64.getEncoder().encodeToString(bits), probes, queries.hasTotals());
  }

  private static int hash(byte[] utf8, int probe) {
    int hash = (probe + 1) * 0x85ebca6b;
    for (byte next : utf8) {
      int mixed = (hash ^ Byte.toUnsignedInt(next)) * 0x9e3779b1;
      hash = mixed ^ (mixed >>> 15);
    }
    return hash;
  }
}
