package dev.kindred.address;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;

/**
 * The binary form of a key: a tag byte, then a network's bytes, highest first, or an opaque key's
 * UTF-8. Networks with the same tag sort as their addresses do. Evidence is stored in this form.
 *
 * <p>The tag is the prefix length for IPv4, followed by 4 bytes; 64 plus the prefix length for
 * IPv6, followed by as many bytes as the prefix touches; or 256 less the number of an opaque key's
 * kind in {@link dev.kindred.model.Kinds}.
 */
public final class Keys {
  private static final int IPV6 = 64;
  private static final int LAST_IPV6 = IPV6 + 128;
  private static final int TAGS = 256;
  private static final int GROUPS = 8;

  private Keys() {}

  /** Writes the key of the network with this prefix length around an IPv4 address. */
  public static void putIpv4(int address, int prefix, Bytes out) {
    long network = ((long) address << 32) & highBits(prefix);
    out.putWord((Long.reverseBytes(network) << 8) | prefix, 1 + Integer.BYTES);
  }

  /** Writes the key of the network with this prefix length around an IPv6 address. */
  static void putIpv6(long high, long low, int prefix, Bytes out) {
    int bytes = (prefix + 7) / 8;
    out.putByte(IPV6 + prefix);
    out.putWord(Long.reverseBytes(high & highBits(prefix)), Math.min(bytes, Long.BYTES));
    if (bytes > Long.BYTES) {
      out.putWord(Long.reverseBytes(low & highBits(prefix - 64)), bytes - Long.BYTES);
    }
  }

  /** Writes a key of the kind that has this number, from 1 up. */
  public static void putOpaque(int kind, Slice text, Bytes out) {
    out.putByte(TAGS - kind);
    out.put(text);
  }

  /** Returns the number of a key's kind, which is 0 for an address. */
  public static int kind(Slice key) {
    int tag = key.at(0) & 0xff;
    return tag > LAST_IPV6 ? TAGS - tag : 0;
  }

  /** Writes the canonical text: RFC 5952's, with the prefix unless it is a single address. */
  public static void putText(Slice key, Bytes out) {
    int tag = key.at(0) & 0xff;
    if (kind(key) > 0) {
      out.put(key.array(), key.from() + 1, key.length() - 1);
    } else if (tag < IPV6) {
      for (int i = 1; i <= Integer.BYTES; i++) {
        out.putDecimal(key.at(i) & 0xff);
        out.putWord('.', i < Integer.BYTES ? 1 : 0);
      }
      putPrefix(tag, 32, out);
    } else {
      putGroups(key, out);
      putPrefix(tag - IPV6, 128, out);
    }
  }

  /** Writes the canonical text as an Avro string. */
  public static void putTextString(Slice key, Bytes out) {
    if (kind(key) > 0) {
      out.putNumber(key.length() - 1);
      putText(key, out);
    } else {
      int lengthAt = out.size();
      out.putByte(0); // An address has at most 43 characters, so its length takes one byte.
      putText(key, out);
      out.array()[lengthAt] = (byte) ((out.size() - lengthAt - 1) << 1);
    }
  }

  public static String text(Slice key) {
    var text = new Bytes();
    putText(key, text);
    return text.view(0, new Slice()).toString();
  }

  private static void putGroups(Slice key, Bytes out) {
    int gapStart = GROUPS;
    int gapLength = 1; // A lone zero group is written out.
    int zeros = 0;
    for (int i = 0; i < GROUPS; i++) {
      zeros = group(key, i) == 0 ? zeros + 1 : 0;
      if (zeros > gapLength) {
        gapLength = zeros;
        gapStart = i + 1 - zeros;
      }
    }
    int gapEnd = gapStart + gapLength;
    for (int i = 0; i < GROUPS; i++) {
      if (i == gapStart) {
        out.putByte(':');
        out.putByte(':');
      } else if (i < gapStart || i >= gapEnd) {
        out.putWord(':', i == 0 || i == gapEnd ? 0 : 1);
        putHex(group(key, i), out);
      }
    }
  }

  private static int group(Slice key, int index) {
    int at = 1 + 2 * index;
    int high = at < key.length() ? key.at(at) & 0xff : 0;
    int low = at + 1 < key.length() ? key.at(at + 1) & 0xff : 0;
    return (high << 8) | low;
  }

  private static void putHex(int group, Bytes out) {
    for (int shift = 12; shift >= 0; shift -= 4) {
      if (group >>> shift != 0 || shift == 0) {
        out.putByte(Character.forDigit((group >>> shift) & 15, 16));
      }
    }
  }

  private static void putPrefix(int prefix, int whole, Bytes out) {
    if (prefix < whole) {
      out.putByte('/');
      out.putDecimal(prefix);
    }
  }

  private static long highBits(int count) {
    return count >= 64 ? -1L : ~(-1L >>> count);
  }
}
