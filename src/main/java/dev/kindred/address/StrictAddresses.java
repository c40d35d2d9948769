package dev.kindred.address;

import inet.ipaddr.AddressStringParameters.RangeParameters;
import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import inet.ipaddr.IPAddressStringParameters;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** The IPAddress library without its lenient forms: no octal, no short forms, no wildcards. */
final class StrictAddresses {
  private static final IPAddressStringParameters STRICT = strict();

  private StrictAddresses() {}

  /** Returns the address, which may have a prefix length, or null. It looks no name up. */
  static @Nullable IPAddress parse(String text) {
    return new IPAddressString(text, STRICT).getAddress();
  }

  static void copy(IPAddress from, Address to) {
    var bytes = ByteBuffer.wrap(from.getBytes());
    if (from.isIPv4()) {
      to.setIpv4(bytes.getInt());
    } else {
      to.setIpv6(bytes.getLong(), bytes.getLong());
    }
  }

  private static IPAddressStringParameters strict() {
    var builder =
        new IPAddressStringParameters.Builder()
            .allowEmpty(false)
            .allowAll(false)
            .allowSingleSegment(false)
            .allowPrefixOnly(false)
            .allowMask(false)
            .allow_inet_aton(false)
            .allowWildcardedSeparator(false)
            .setRangeOptions(RangeParameters.NO_RANGE);
    builder.getIPv4AddressParametersBuilder().allowBinary(false);
    builder
        .getIPv6AddressParametersBuilder()
        .allowBinary(false)
        .allowBase85(false)
        .allowZone(false);
    return builder.toParams();
  }
}
