package dev.kindred.address;

import dev.kindred.bytes.Slice;
import inet.ipaddr.IPAddress;

/** Reads one address as logs write it: perhaps in brackets, with a port, a zone or a prefix. */
public final class AddressParser {
  private static final int LONGEST_ADDRESS = 45;
  private static final long LARGEST_IPV4 = 0xffffffffL;
  private static final int LARGEST_PORT = 65535;

  private final Address address = new Address();
  private final Slice bare = new Slice();
  private int prefix;

  /** Returns the address that was last parsed. */
  public Address address() {
    return address;
  }

  /** Returns its prefix length, which is all of its bits if it had none. */
  public int prefix() {
    return prefix;
  }

  /** Returns false if the text is not an address. */
  public boolean parse(Slice text) {
    return parsePlain(text) || parseDecorated(text.array(), text.from(), text.to());
  }

  /** Like {@link #parse}, but refuses a bare number, which might be anything. */
  boolean parseWritten(Slice text) {
    return number(text.array(), text.from(), text.to()) < 0 && parse(text);
  }

  /** Like {@link #parse}, but takes only the commonest spellings and gives up at once on a list. */
  boolean parsePlain(Slice text) {
    boolean parsed = PlainAddresses.parse(text.array(), text.from(), text.to(), address);
    prefix = address.bits();
    return parsed;
  }

  private boolean parseDecorated(byte[] text, int start, int end) {
    int from = start;
    int slash = find('/', text, from, end);
    int to = slash;
    int portColon = find(':', text, from, to);
    if (from < to && text[from] == '[') {
      from++;
      portColon = find(']', text, from, to) + 1;
      if (portColon > to || (portColon < to && !isPort(text, portColon, to))) {
        return false;
      }
      to = portColon - 1;
    } else if (isPort(text, portColon, to) && find('.', text, from, to) < portColon) {
      to = portColon;
    }
    boolean colons = find(':', text, from, to) < to;
    if (!parseBare(text, from, colons ? find('%', text, from, to) : to)) {
      return false;
    }
    prefix = address.bits();
    if (slash < end) {
      int writtenBits = colons ? 128 : 32;
      long length = number(text, slash + 1, end);
      prefix = (int) length - (writtenBits - address.bits());
      return length >= 0 && length <= writtenBits && prefix >= 0;
    }
    return true;
  }

  private boolean parseBare(byte[] text, int from, int to) {
    if (PlainAddresses.parse(text, from, to, address)) {
      return true;
    }
    long number = number(text, from, to);
    if (number >= 0) {
      address.setIpv4(number);
      return number <= LARGEST_IPV4;
    }
    if (to - from > LONGEST_ADDRESS || find(':', text, from, to) == to) {
      return false;
    }
    IPAddress parsed = StrictAddresses.parse(bare.set(text, from, to - from).toString());
    if (parsed != null) {
      StrictAddresses.copy(parsed, address);
    }
    return parsed != null;
  }

  private static boolean isPort(byte[] text, int colon, int to) {
    long port = colon < to && text[colon] == ':' ? number(text, colon + 1, to) : -1;
    return port >= 0 && port <= LARGEST_PORT;
  }

  /** Returns the value of one to ten decimal digits, or -1. */
  private static long number(byte[] text, int from, int to) {
    long value = 0;
    for (int at = from; at < to; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return -1;
      }
      value = value * 10 + (text[at] - '0');
    }
    return from < to && to - from <= 10 ? value : -1;
  }

  private static int find(char wanted, byte[] text, int from, int to) {
    int at = from;
    while (at < to && text[at] != wanted) {
      at++;
    }
    return at;
  }
}
