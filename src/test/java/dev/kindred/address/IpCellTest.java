package dev.kindred.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kindred.address.AddressRules.ChainEnd;
import dev.kindred.bytes.Slice;
import inet.ipaddr.IPAddress;
import inet.ipaddr.ipv4.IPv4Address;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class IpCellTest {
  private static final AddressRules USUAL = AddressRules.create();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "198.51.100.11",
        "198.51.100.11:443",
        "198.51.100.11/32",
        "198.051.100.011",
        "3325256715",
        "3325256715.0",
        "-969710581",
        "0xC633640B",
        "0x00000000000000000000ffffc633640b",
        "/198.51.100.11:443",
        "host.example/198.51.100.11:443",
        "2001:0:cb00:7107:0:f227:39cc:9bf4",
        "64:ff9b:1::198.51.100.11",
        "64:ff9b:1:fffe:c6:3364:b00:0",
        "64:ff9b:1:ffc6:33:640b::",
        "64:ff9b:1:c633:64:b00::",
        "for=198.51.100.11;by=203.0.113.7;proto=https",
        "By=\"[2001:db8::1]\";For=\"198.51.100.11:443\", for=10.0.0.1",
        "::ffff:198.51.100.11",
        "::FFFF:c633:640b",
        "0:0:0:0:0:ffff:198.51.100.11",
        "64:ff9b::198.51.100.11",
        "[::ffff:198.51.100.11]:80",
        "[198.51.100.11]",
        "::ffff:198.51.100.11/128"
      })
  void readsSpellingsOfIpv4(String cell) {
    assertThat(read(USUAL, cell)).isEqualTo("198.51.100.11");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2001:DB8:0:7:0:0:0:9",
        "[2001:db8:0:7::9]:443",
        "[2001:db8:0:7::9]",
        "2001:db8:0:7::9%en0",
        "2001:db8:0:7::/64",
        "2001:db8:0:7::1.2.3.4"
      })
  void readsSpellingsOfIpv6AsTheirNetwork(String cell) {
    assertThat(read(USUAL, cell)).isEqualTo("2001:db8:0:7::/64");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0.1.2.3",
        "127.9.9.9",
        "169.254.1.1",
        "239.0.0.1",
        "255.255.255.255",
        "::",
        "::1",
        "febf::1",
        "ff02::1",
        "::ffff:127.0.0.1",
        "42"
      })
  void leavesOutWhatSaysNothing(String cell) {
    assertThat(read(USUAL, cell)).isEqualTo("IGNORED_RANGE");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "unknown",
        "localhost",
        "example.com:80",
        "192.0.2",
        "192.0.2.256",
        "192.0.2.1.5",
        "0x7f.0.0.1",
        "192.0.2.*",
        "192.0.2.1-9",
        "192.0.2.0/24",
        "192.0.2.1/33",
        "192.0.2.1:99999",
        "4294967296",
        "-999",
        "c633640b",
        "Chrome/120.0.0.0",
        "by=192.0.2.1;for=_hidden",
        "1::2::3",
        "12:30:45",
        "2001:db8::/32",
        ":",
        "/"
      })
  void leavesOutWhatIsNoAddress(String cell) {
    assertThat(read(USUAL, cell)).isEqualTo("NOT_AN_ADDRESS");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "10.0.0.1,2001:db8::1",
        "10.0.0.1; 2001:db8::1",
        "10.0.0.1|2001:db8::1",
        "10.0.0.1\0022001:db8::1",
        "[\"10.0.0.1\", \"2001:db8::1\"]",
        "['10.0.0.1', None, '2001:db8::1']",
        "{10.0.0.1,NULL,2001:db8::1}",
        "[10.0.0.1:80, [2001:db8::1]:443]"
      })
  void splitsLists(String cell) {
    assertThat(read(USUAL, cell)).isEqualTo("10.0.0.1 2001:db8::/64");
  }

  @Test
  void excludesTheWholeAddressBeforeThePrefix() {
    AddressRules rules =
        USUAL
            .withIpv4Prefix(24)
            .withIpv6Prefix(127)
            .withExcluded(List.of("192.0.2.7", "private", "2001:db8::4/126"));

    assertThat(read(rules, "192.0.2.7 192.0.2.8 100.127.0.1 fd00::1 2001:db8::7 2001:db8::9"))
        .isEqualTo("192.0.2.0/24 2001:db8::8/127");
    assertThat(read(rules, "192.0.2.7")).isEqualTo("EXCLUDED");
    assertThat(read(USUAL.withExcluded(List.of("::/0")), "192.0.2.7 2001:db8::1"))
        .isEqualTo("192.0.2.7");
    assertThatIllegalArgumentException().isThrownBy(() -> USUAL.withExcluded(List.of("10.0.0")));
  }

  @Test
  void excludesExactlyWhatSomeRangeContains() {
    var random = new Random(1);
    List<IPAddress> ranges =
        Stream.<IPAddress>generate(
                () ->
                    new IPv4Address(0x0b000000 + random.nextInt(1 << 16), 22 + random.nextInt(11))
                        .toPrefixBlock())
            .limit(200)
            .toList();
    var cell =
        new IpCell(USUAL.withExcluded(ranges.stream().map(IPAddress::toCanonicalString).toList()));

    for (int i = 0; i < 3000; i++) {
      var address = new IPv4Address(0x0b000000 + random.nextInt(1 << 16));
      assertThat(cell.read(Slice.of(address.toString())) == 0)
          .isEqualTo(ranges.stream().anyMatch(range -> range.contains(address)));
    }
  }

  @Test
  void aChainGivesOnePublicAddress() {
    String chain = "unknown, 10.0.0.9, 192.0.2.1, 198.51.100.2, 127.0.0.1, 172.16.0.1";

    assertThat(read(USUAL.withChainEnd(ChainEnd.FIRST), chain)).isEqualTo("192.0.2.1");
    assertThat(read(USUAL.withChainEnd(ChainEnd.LAST), chain)).isEqualTo("198.51.100.2");
    assertThat(
            read(USUAL.withChainEnd(ChainEnd.LAST).withExcluded(List.of("198.51.100.0/24")), chain))
        .isEqualTo("192.0.2.1");
  }

  @Test
  void anOpaqueKeyIsNeverAListOrAnAddress() {
    assertThat(read(AddressRules.opaqueKeys(), "127.0.0.1, b")).isEqualTo("127.0.0.1, b");
  }

  /** Returns the keys' text, or else the reason why there are none. */
  private static String read(AddressRules rules, String text) {
    var cell = new IpCell(rules);
    int keys = cell.read(Slice.of(text));
    return keys == 0
        ? cell.reason().name()
        : IntStream.range(0, keys)
            .mapToObj(i -> Keys.text(cell.key(i, new Slice())))
            .collect(Collectors.joining(" "));
  }
}
