package dev.kindred.address;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;

/** Address ranges that are searched in logarithmic time. */
final class RangeSet {
  // Four longs a range: the high and low half of its first address, then of its last. The ranges
  // of each family are sorted and do not overlap.
  private final long[] ipv4;
  private final long[] ipv6;

  RangeSet(List<AddressRange> ranges) {
    ipv4 = pack(ranges, true);
    ipv6 = pack(ranges, false);
  }

  boolean contains(Address address) {
    long[] ranges = address.isIpv4() ? ipv4 : ipv6;
    int low = 0;
    int high = ranges.length / 4;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (compare(address, ranges[4 * middle], ranges[4 * middle + 1]) < 0) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low > 0 && compare(address, ranges[4 * low - 2], ranges[4 * low - 1]) <= 0;
  }

  private static long[] pack(List<AddressRange> ranges, boolean ipv4) {
    var packed = new LongArrayList();
    List<AddressRange> outerFirst =
        ranges.stream()
            .filter(range -> range.first().isIpv4() == ipv4)
            .sorted(RangeSet::outerFirst)
            .toList();
    Address covered = null;
    for (AddressRange range : outerFirst) {
      // Two CIDR ranges either lie apart, or one holds the other.
      if (covered == null || compare(range.first(), covered.high(), covered.low()) > 0) {
        covered = range.last();
        packed.add(range.first().high());
        packed.add(range.first().low());
        packed.add(covered.high());
        packed.add(covered.low());
      }
    }
    return packed.toLongArray();
  }

  private static int outerFirst(AddressRange a, AddressRange b) {
    int order = compare(a.first(), b.first().high(), b.first().low());
    return order != 0 ? order : compare(b.last(), a.last().high(), a.last().low());
  }

  private static int compare(Address address, long high, long low) {
    return address.high() != high
        ? Long.compareUnsigned(address.high(), high)
        : Long.compareUnsigned(address.low(), low);
  }
}
