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
  private static final long ZEROS = 0x3030303030303030L; // Takes '0' to '9' to 0 to 9.
  private static final long DOT = '.' ^ '0';
  private static final int GROUPS = 8;
  private static final byte[] HEX_VALUES = hexValues();

  private PlainAddresses() {}

  /** Reads all of {@code text[from..to)} into {@code address}, or returns false. */
  static boolean parse(byte[] text, int from, int to, Address address) {
    long ipv4 = ipv4(text, from, to);
    if (ipv4 == REFUSED
        && Words.head(text, from, Math.min(to - from, MAPPED_PREFIX_LENGTH)) == MAPPED_PREFIX) {
      ipv4 = ipv4(text, from + MAPPED_PREFIX_LENGTH, to);
    }
    if (ipv4 == REFUSED) {
      return ipv6(text, from, to, address);
    }
    address.setIpv4(ipv4);
    return true;
  }

  // Octets have one to three digits at random, so a loop over digits would mispredict on most
  // addresses. This finds the dots in two words, and branches only once, on the whole verdict.
  // Positions are in bits. Two octets and their dots always fit in one word.
  private static long ipv4(byte[] text, int from, int to) {
    int length = to - from;
    if (length < 7 || length > 15) {
      return REFUSED;
    }
    long front = Words.head(text, from, length) ^ ZEROS;
    long back = Words.head(text, from + Long.BYTES, Math.max(length - Long.BYTES, 0)) ^ ZEROS;
    long marks = notDigits(front);
    int dot1 = Long.numberOfTrailingZeros(marks) - 7;
    int dot2 = Long.numberOfTrailingZeros(marks & (marks - 1)) - 7;
    long rest = (front >>> dot2 >>> 8) | (back << (56 - dot2));
    marks = notDigits(rest);
    int dot3 = Long.numberOfTrailingZeros(marks) - 7;
    int end = Long.numberOfTrailingZeros(marks & (marks - 1)) - 7;

    int a = octet(front, 0, dot1);
    int b = octet(front, dot1 + 8, dot2);
    int c = octet(rest, 0, dot3);
    int d = octet(rest, dot3 + 8, end);
    long notDots = ((front >>> dot1) ^ DOT) | ((front >>> dot2) ^ DOT) | ((rest >>> dot3) ^ DOT);
    long wrong = ((a | b | c | d) >>> 8) | (notDots & 0xff) | (dot2 + 8 + end - 8 * length);
    return wrong == 0 ? ((long) a << 24) | (b << 16) | (c << 8) | d : REFUSED;
  }

  /** Marks, with their highest bit, the bytes that are not 0 to 9. */
  private static long notDigits(long values) {
    return ((values + 0x7676767676767676L) | values) & Words.HIGH_BITS;
  }

  /** Returns the value of some digits, or a negative number unless there are one to three. */
  private static int octet(long values, int from, int to) {
    int bits = to - from;
    int digits = (int) (values >>> from) << (32 - bits);
    int value = ((digits >>> 8) & 0xff) * 100 + ((digits >>> 16) & 0xff) * 10 + (digits >>> 24);
    return value | (((bits - 8) | (24 - bits)) >> 31);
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
