package dev.kindred.address;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;

/** An address or a CIDR range. */
public final class AddressRange {
  private final Address first = new Address();
  private final Address last = new Address();
  private final int prefix;

  private AddressRange(Address address, int prefix) {
    this.prefix = prefix;
    int hostBits = address.bits() - prefix;
    long lowMask = hostBits >= 64 ? -1L : ~(-1L << hostBits);
    long highMask = hostBits <= 64 ? 0 : -1L >>> (128 - hostBits);
    first.set(address.isIpv4(), address.high() & ~highMask, address.low() & ~lowMask);
    last.set(address.isIpv4(), address.high() | highMask, address.low() | lowMask);
  }

  /** Reads text such as {@code 203.0.113.7} or {@code 2001:db8::/32}. */
  public static AddressRange parse(String text) {
    var parser = new AddressParser();
    if (!parser.parseWritten(Slice.of(text).trim())) {
      throw new IllegalArgumentException(
          "'%s' is not an address or a CIDR range, such as 203.0.113.0/24".formatted(text));
    }
    return new AddressRange(parser.address(), parser.prefix());
  }

  /** Returns the smallest key, under these rules, of an IP that touches the range. */
  public byte[] firstKey(AddressRules rules) {
    return key(first, rules.prefixOf(first));
  }

  /** Returns the largest key, under these rules, of an IP that touches the range. */
  public byte[] lastKey(AddressRules rules) {
    return key(last, rules.prefixOf(last));
  }

  /** Says whether every IP that touches the range lies wholly in it, under these rules. */
  public boolean holdsWholeIps(AddressRules rules) {
    return prefix <= rules.prefixOf(first);
  }

  /** Says whether the range is a private one, or lies in one. */
  public boolean isPrivate() {
    return first.isPrivate() && last.isPrivate();
  }

  Address first() {
    return first;
  }

  Address last() {
    return last;
  }

  /** Returns the canonical text. */
  @Override
  public String toString() {
    return Keys.text(Slice.of(key(first, prefix)));
  }

  private static byte[] key(Address address, int prefix) {
    var key = new Bytes();
    address.putKey(prefix, key);
    return key.view(0, new Slice()).copy();
  }
}
