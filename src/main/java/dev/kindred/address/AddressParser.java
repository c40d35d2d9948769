package dev.kindred.address;

import dev.kindred.bytes.Slice;
import inet.ipaddr.IPAddress;
import java.util.regex.Pattern;

/** Reads one address as logs write it: perhaps in brackets, with a port, a zone or a prefix. */
public final class AddressParser {
  private static final int LONGEST_ADDRESS = 45;
  private static final long LARGEST_IPV4 = 0xffffffffL;

  /** Small negative numbers, such as -1 and -999, are placeholders. */
  private static final int SMALL_NUMBERS = 1 << 24;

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
    long number = number(text.array(), text.from(), text.to());
    return number >= 0 ? setIpv4(number) : parseWritten(text) || parseRareNumber(text);
  }

  /** Like {@link #parse}, but refuses a bare number, which might be anything. */
  boolean parseWritten(Slice text) {
    return parsePlain(text) || parseDecorated(text.array(), text.from(), text.to());
  }

  /** Like {@link #parse}, but takes only the commonest spellings and gives up at once on a list. */
  boolean parsePlain(Slice text) {
    boolean parsed = PlainAddresses.parse(text.array(), text.from(), text.to(), address);
    prefix = address.bits();
    return parsed;
  }

  /** Reads a signed integer, an integer that became a float, or hex after 0x. */
  private boolean parseRareNumber(Slice cell) {
    String text = cell.toString();
    if (Numbers.DECIMAL.matcher(text).matches()) {
      long number = Long.parseLong(text.replace(".0", ""));
      return number < 0
          ? number >= Integer.MIN_VALUE && number < -SMALL_NUMBERS && setIpv4(number & LARGEST_IPV4)
          : setIpv4(number);
    }
    if (!Numbers.HEX.matcher(text).matches()) {
      return false;
    }
    int half = "0x".length() + Long.SIZE / 4;
    if (text.length() < half) {
      return setIpv4(Long.parseLong(text, 2, text.length(), 16));
    }
    address.setIpv6(
        Long.parseUnsignedLong(text, 2, half, 16),
        Long.parseUnsignedLong(text, half, text.length(), 16));
    prefix = address.bits();
    return true;
  }

  private boolean setIpv4(long number) {
    address.setIpv4(number);
    prefix = address.bits();
    return number <= LARGEST_IPV4;
  }

  private boolean parseDecorated(byte[] text, int start, int end) {
    int from = start;
    int slash = find('/', text, from, end);
    if (slash < end && (slash == start || find(':', text, slash, end) < end)) {
      // Java prints a socket's address as /203.0.113.7:443, perhaps after a host's name.
      from = slash + 1;
      slash = find('/', text, from, end);
    }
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

  /** Compiled on first use, which most runs never come to. */
  private static final class Numbers {
    static final Pattern DECIMAL = Pattern.compile("-\\d{1,10}(\\.0)?|\\d{8,10}\\.0");
    static final Pattern HEX = Pattern.compile("0[xX](\\p{XDigit}{7,8}|\\p{XDigit}{32})");
  }
}
