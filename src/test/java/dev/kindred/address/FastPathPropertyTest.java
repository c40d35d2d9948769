package dev.kindred.address;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.bytes.Bytes;
import dev.kindred.bytes.Slice;
import inet.ipaddr.IPAddress;
import inet.ipaddr.ipv4.IPv4Address;
import inet.ipaddr.ipv6.IPv6Address;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The fast path, and canonical text, agree with the IPAddress library. */
final class FastPathPropertyTest {
  private static final String NOISE = "0123456789abcdefABCDEF...:::/ gx-é";

  private final Random random = new Random(1);

  @Test
  void takesEveryPlainSpellingAndWritesRfc5952() {
    for (int i = 0; i < 20_000; i++) {
      IPAddress address = randomAddress();
      for (String text :
          new String[] {
            address.toCanonicalString(), address.toFullString(), address.toNormalizedString()
          }) {
        assertThat(fast(text)).as(text).isEqualTo(address.toCanonicalString());
      }
    }
  }

  @Test
  void takesNothingThatTheLibraryRefusesOrReadsDifferently() {
    int taken = 0;
    for (int i = 0; i < 100_000; i++) {
      var text =
          new StringBuilder((i % 10 == 0 ? "::ffff:" : "") + randomAddress().toCanonicalString());
      for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
        int at = random.nextInt(text.length() + 1);
        int noise = random.nextInt(NOISE.length());
        text.replace(at, at + random.nextInt(3), NOISE.substring(noise, noise + random.nextInt(2)));
      }
      String fast = fast(text.toString());
      if (fast != null) {
        taken++;
        assertThat(fast).as(text.toString()).isEqualTo(slow(text.toString()));
      }
    }
    assertThat(taken).isBetween(10_000, 90_000);
  }

  /** The text lies among digits, which must not be taken for part of it. */
  private static String fast(String text) {
    Slice padded = Slice.of("1" + text + "1.1");
    var address = new Address();
    return PlainAddresses.parse(padded.array(), 1, padded.length() - 3, address)
        ? text(address)
        : null;
  }

  private static String slow(String text) {
    IPAddress parsed = StrictAddresses.parse(text);
    if (parsed == null) {
      return "refused";
    }
    var address = new Address();
    StrictAddresses.copy(parsed, address);
    return text(address);
  }

  private static String text(Address address) {
    var key = new Bytes();
    address.putKey(address.bits(), key);
    return Keys.text(key.view(0, new Slice()));
  }

  /** Half of the bytes' pairs are zero, so that there are runs of them to compress. */
  private IPAddress randomAddress() {
    byte[] bytes = new byte[random.nextBoolean() ? 4 : 16];
    for (int at = 0; at < bytes.length; at += 2) {
      int group = random.nextBoolean() ? 0 : random.nextInt(0xff00) >> random.nextInt(12);
      bytes[at] = (byte) (group >> 8);
      bytes[at + 1] = (byte) group;
    }
    return bytes.length == 4 ? new IPv4Address(bytes) : new IPv6Address(bytes);
  }
}
