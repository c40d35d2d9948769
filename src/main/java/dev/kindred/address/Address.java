package dev.kindred.address;

import dev.kindred.bytes.Bytes;

/** An IPv4 or IPv6 address. It is mutable, so that one instance serves a whole file. */
public final class Address {
  private static final long MAPPED = 0xffffL;
  private static final long TEREDO = 0x20010000L;
  private static final long LOCAL_NAT64 = 0x0064ff9b0001L;
  private static final long NAT64 = 0x0064ff9b00000000L;

  // An IPv4 address is the low 32 bits of `low`.
  private boolean ipv4;
  private long high;
  private long low;

  public boolean isIpv4() {
    return ipv4;
  }

  /** Writes the key of the network with this prefix length around the address. */
  public void putKey(int prefix, Bytes out) {
    if (ipv4) {
      Keys.putIpv4((int) low, prefix, out);
    } else {
      Keys.putIpv6(high, low, prefix, out);
    }
  }

  long high() {
    return high;
  }

  long low() {
    return low;
  }

  int bits() {
    return ipv4 ? 32 : 128;
  }

  void setIpv4(long address) {
    set(true, 0, address & 0xffffffffL);
  }

  /**
   * An address that only carries an IPv4 one becomes that: a mapped one, NAT64's and Teredo's. Its
   * own network is a translator's, which strangers share.
   */
  void setIpv6(long highBits, long lowBits) {
    long middle = lowBits >>> 32;
    if ((highBits == 0 && middle == MAPPED) || (highBits == NAT64 && middle == 0)) {
      setIpv4(lowBits);
    } else if (highBits >>> 32 == TEREDO && lowBits != 0) {
      setIpv4(~lowBits);
    } else if (highBits >>> 16 == LOCAL_NAT64 && lowBits != 0) {
      setIpv4(translated(highBits, lowBits));
    } else {
      set(false, highBits, lowBits);
    }
  }

  /**
   * Returns the IPv4 address behind a prefix of 48, 56, 64 or 96 bits. RFC 6052 skips bits 64 to 71
   * and pads with zeros, so the last byte that is not zero shows where the address ends.
   */
  private static long translated(long high, long low) {
    if ((low & 0xffffff) != 0 || low >>> 32 == 0) {
      return low;
    }
    long bytes = high << 32 | (low >>> 24 & 0xffffffffL);
    return bytes >>> (Math.min(Long.numberOfTrailingZeros(bytes), 16) & ~7);
  }

  void set(boolean isIpv4, long highBits, long lowBits) {
    ipv4 = isIpv4;
    high = highBits;
    low = lowBits;
  }

  void set(Address other) {
    set(other.ipv4, other.high, other.low);
  }

  boolean sameAs(Address other) {
    return ipv4 == other.ipv4 && high == other.high && low == other.low;
  }

  /** Says whether the address is in 10/8, 172.16/12, 192.168/16, 100.64/10 or fc00::/7. */
  boolean isPrivate() {
    return ipv4
        ? low >>> 24 == 10
            || low >>> 20 == 0xac1
            || low >>> 16 == 0xc0a8
            || low >>> 22 == 0x6440 >>> 6
        : high >>> 57 == 0xfc >>> 1;
  }

  /** Says whether the address is unspecified, loopback, link-local, multicast or broadcast. */
  boolean saysNothing() {
    if (ipv4) {
      long first = low >>> 24;
      return first == 0
          || first == 127
          || low >>> 16 == 0xa9fe
          || first >>> 4 == 0xe
          || low == 0xffffffffL;
    }
    return high == 0 || high >>> 54 == 0xfe80 >>> 6 || high >>> 56 == 0xff;
  }
}
