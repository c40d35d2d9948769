package dev.kindred.address;

import dev.kindred.model.Labels;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How the text of an IP cell becomes IPs. Immutable, and checked as it is built.
 *
 * <p>Loopback, link-local, multicast and unspecified addresses are always left out.
 */
public final class AddressRules implements Serializable {
  /** The address of a proxy chain that stands for the visitor. */
  public enum ChainEnd {
    FIRST,
    LAST;

    @Override
    public String toString() {
      return Labels.option(this);
    }
  }

  private static final List<String> PRIVATE_RANGES =
      List.of("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7");

  private static final long serialVersionUID = 1;

  private int ipv4Prefix = 32;
  private int ipv6Prefix = 64;
  private List<String> excluded = List.of();
  private @Nullable ChainEnd chainEnd;
  private boolean opaque;

  private AddressRules() {}

  /** Returns the defaults: whole IPv4 addresses, IPv6 by /64, and private ranges count. */
  public static AddressRules create() {
    return new AddressRules();
  }

  /** Links by any other value, such as a device: one key a cell, with none of these rules. */
  public static AddressRules opaqueKeys() {
    return create().with(copy -> copy.opaque = true);
  }

  public AddressRules withIpv4Prefix(int bits) {
    return with(copy -> copy.ipv4Prefix = prefix("IPv4", bits, 32));
  }

  public AddressRules withIpv6Prefix(int bits) {
    return with(copy -> copy.ipv6Prefix = prefix("IPv6", bits, 128));
  }

  /** Also leaves out these: each is an address, a CIDR range or the word {@code private}. */
  public AddressRules withExcluded(Collection<String> ranges) {
    List<String> all = new ArrayList<>(excluded);
    for (String range : ranges) {
      boolean named = range.equalsIgnoreCase("private");
      all.addAll(named ? PRIVATE_RANGES : List.of(AddressRange.parse(range).toString()));
    }
    return with(copy -> copy.excluded = all.stream().sorted().distinct().toList());
  }

  /** Reads a list as a proxy chain, which gives one login: this end of its public addresses. */
  public AddressRules withChainEnd(ChainEnd end) {
    return with(copy -> copy.chainEnd = end);
  }

  public int ipv4Prefix() {
    return ipv4Prefix;
  }

  public int ipv6Prefix() {
    return ipv6Prefix;
  }

  /** Returns the excluded ranges in canonical text, sorted. */
  public List<String> excluded() {
    return excluded;
  }

  public Optional<ChainEnd> chainEnd() {
    return Optional.ofNullable(chainEnd);
  }

  public boolean isOpaque() {
    return opaque;
  }

  int prefixOf(Address address) {
    return address.isIpv4() ? ipv4Prefix : ipv6Prefix;
  }

  private AddressRules with(Consumer<AddressRules> change) {
    var copy = new AddressRules();
    copy.ipv4Prefix = ipv4Prefix;
    copy.ipv6Prefix = ipv6Prefix;
    copy.excluded = excluded;
    copy.chainEnd = chainEnd;
    copy.opaque = opaque;
    change.accept(copy);
    return copy;
  }

  private static int prefix(String family, int bits, int most) {
    if (bits < 1 || bits > most) {
      throw new IllegalArgumentException(
          "an %s prefix has 1 to %d bits, not %d".formatted(family, most, bits));
    }
    return bits;
  }
}
