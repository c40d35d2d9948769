package dev.kindred.address;

import dev.kindred.kernel.Words;
import java.util.Arrays;

/**
 * The fast path for dotted IPv4 and for IPv6 in hex groups. It takes no text that the IPAddress
 * library would refuse or read differently, and leaves all other text to it.
 */
final class PlainAddresses {
  private static final long REFUSED = -1;
  private static final long MAPPED_PREFIX = 0x3a_66_66_66_66_3a_3aL; // "::ffff:", as a word
  private static final int MAPPED_PREFIX_LENGTH = 7;
  private static final int GROUPS = 8;
  private static final byte[] HEX_VALUES = hexValues();

  private PlainAddresses() {}

  /** Reads all of {@code text[from..to)} into {@code address}, or returns false. */
  static boolean parse(byte[] text, int from, int to, Address address) {
    int start = from;
    if (Words.head(text, from, Math.min(to - from, MAPPED_PREFIX_LENGTH)) == MAPPED_PREFIX) {
      start += MAPPED_PREFIX_LENGTH;
    }
    long ipv4 = ipv4(text, start, to);
    if (ipv4 == REFUSED) {
      return ipv6(text, from, to, address);
    }
    address.setIpv4(ipv4);
    return true;
  }

  // Octets have one to three digits at random, so a loop over digits would mispredict on most
  // addresses. This reads an octet as a word, and branches only once, on the whole verdict.
  private static long ipv4(byte[] text, int from, int to) {
    if (to - from < 7 || to - from > 15) {
      return REFUSED;
    }
    long address = 0;
    int wrong = 0;
    int at = from;
    for (int octet = 0; octet < 4; octet++) {
      int word = (int) Words.head(text, at, Math.max(to - at, 0)) ^ 0x30303030;
      int notDigits = ((word + 0x76767676) | word) & 0x80808080;
      int length = Integer.numberOfTrailingZeros(notDigits) >>> 3;
      int digits = word << (32 - 8 * length);
      int value = ((digits >>> 8) & 0xff) * 100 + ((digits >>> 16) & 0xff) * 10 + (digits >>> 24);
      int after = (word >>> (8 * length)) & 0xff;
      wrong |= (value >>> 8) | ((length - 1) >>> 31) | (length >>> 2);
      wrong |= octet < 3 ? after ^ ('.' ^ 0x30) : 0;
      address = (address << 8) | value;
      at += length + 1;
    }
    return (wrong | (at - 1 - to)) == 0 ? address : REFUSED;
  }

  private static boolean ipv6(byte[] text, int from, int to, Address address) {
    // The groups in front of a "::" go to their places; those behind it are shifted in from below.
    long high = 0;
    long low = 0;
    long tailHigh = 0;
    long tailLow = 0;
    int groups = 0;
    boolean gap = to - from >= 2 && text[from] == ':' && text[from + 1] == ':';
    int at = gap ? from + 2 : from;
    while (at < to) {
      int start = at;
      long group = 0;
      for (; at < to && HEX_VALUES[text[at] & 0xff] >= 0; at++) {
        group = (group << 4) | HEX_VALUES[text[at] & 0xff];
      }
      if (at == start || at - start > 4 || groups == GROUPS) {
        return false;
      }
      if (gap) {
        tailHigh = (tailHigh << 16) | (tailLow >>> 48);
        tailLow = (tailLow << 16) | group;
      } else if (groups < 4) {
        high |= group << (48 - 16 * groups);
      } else {
        low |= group << (112 - 16 * groups);
      }
      groups++;
      if (at < to && (text[at++] != ':' || at == to)) {
        return false;
      }
      if (at < to && text[at] == ':' && !gap) {
        gap = true;
        at++;
      }
    }
    if (gap == (groups == GROUPS)) {
      return false;
    }
    address.setIpv6(high | tailHigh, low | tailLow);
    return true;
  }

  private static byte[] hexValues() {
    byte[] values = new byte[256];
    Arrays.fill(values, (byte) -1);
    for (int c = 0; c < 128; c++) {
      values[c] = (byte) Character.digit(c, 16);
    }
    return values;
  }
}
