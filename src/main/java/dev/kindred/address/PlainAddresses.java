package dev.kindred.address;

import dev.kindred.bytes.Words;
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
  private static final long BAD_WIDTHS = 0x0101010100000001L; // Byte n is 0 if n digits may do.
  private static final long OVER_255 = 0x0000ff000000ff00L;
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
  // addresses. Two octets and their dots always fit in a word, so this takes a and b from the first
  // word and c and d from the last, and branches only on the whole verdict. Widths are in bits.
  private static long ipv4(byte[] text, int from, int to) {
    int length = to - from;
    if (length < 7 || length > 15) {
      return REFUSED;
    }
    long front = (length < 8 ? Words.head(text, from, length) : Words.get(text, from)) ^ ZEROS;
    long back = length < 8 ? front << 8 : Words.get(text, to - Long.BYTES) ^ ZEROS;

    long marks = notDigits(front) >>> 7;
    int aWidth = Long.numberOfTrailingZeros(marks);
    int bWidth = Long.numberOfTrailingZeros(marks >>> aWidth >>> 8);
    long fromB = front >>> aWidth >>> 8;
    marks = notDigits(back);
    int dWidth = Long.numberOfLeadingZeros(marks);
    int cWidth = Long.numberOfLeadingZeros(marks << dWidth << 8);
    long upToC = back << dWidth << 8;

    long ab = values(front << -aWidth, fromB << -bWidth);
    long cd = values(upToC & ~(-1L >>> cWidth), back & ~(-1L >>> dWidth));
    long badWidths =
        (BAD_WIDTHS >>> aWidth)
            | (BAD_WIDTHS >>> bWidth)
            | (BAD_WIDTHS >>> cWidth)
            | (BAD_WIDTHS >>> dWidth);
    long notDots =
        ((front >>> aWidth) ^ DOT) | ((fromB >>> bWidth) ^ DOT) | ((back >>> (56 - dWidth)) ^ DOT);
    int uncovered = 8 * (length - 3) - aWidth - bWidth - cWidth - dWidth;
    long wrong = ((badWidths | notDots) & 0xff) | ((ab | cd) & OVER_255) | uncovered;
    long acbd = (ab << 16) | cd;
    return wrong == 0 ? ((acbd << 8) | (acbd >>> 32)) & 0xffffffffL : REFUSED;
  }

  /** Marks, with their highest bit, the bytes that are not 0 to 9. */
  private static long notDigits(long values) {
    return ((values + 0x7676767676767676L) | values) & Words.HIGH_BITS;
  }

  /** Takes two words that end in up to four digits, and gives their values as a word's halves. */
  private static long values(long first, long second) {
    long digits = (first >>> 32) | second;
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00ff00ff00ff00ffL;
    return (pairs * 100 + (pairs >>> 16)) & 0x0000ffff0000ffffL;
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
