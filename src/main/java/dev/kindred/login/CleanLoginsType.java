package dev.kindred.login;

import dev.kindred.address.AddressRules;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.shuffle.Packed;
import dev.kindred.types.FamilyType;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.crunch.PCollection;
import org.apache.crunch.types.avro.Avros;
import org.jspecify.annotations.Nullable;

/**
 * The type of logins that Kindred has read and cleaned itself. A filter keeps it, so such logins
 * are never counted twice, or widened by rules that the caller did not ask for. If no step of the
 * caller's came between, they are not even unpacked.
 */
final class CleanLoginsType extends FamilyType<Login> {
  private static final long serialVersionUID = 1;

  private final transient Logins source;
  private final int kind;
  private final AddressRules rules;
  private transient @Nullable PCollection<Login> whole;

  private CleanLoginsType(Logins source, int kind, AddressRules rules) {
    super(Avros.specifics(Login.class));
    this.source = source;
    this.kind = kind;
    this.rules = rules;
  }

  static PCollection<Login> unpack(
      Logins source, Packed<Login> checked, int kind, AddressRules rules) {
    var type = new CleanLoginsType(source, kind, rules);
    type.whole = checked.unpack(new LoginCodec(source.layout(), kind), type);
    return type.whole;
  }

  /** Returns the packed logins that these are, if they are all of them and need no cleaning. */
  @SuppressWarnings("ReferenceEquality") // Another collection of this type has other records.
  static Optional<Logins> sourceOf(
      Map<String, PCollection<Login>> byKind, @Nullable AddressRules rules, MatchOptions options) {
    Set<Logins> sources = new HashSet<>();
    for (Map.Entry<String, PCollection<Login>> logins : byKind.entrySet()) {
      if (!(logins.getValue().getPType() instanceof CleanLoginsType type
          && type.whole == logins.getValue()
          && type.kind().equals(logins.getKey())
          && (rules == null || rules == type.rules))) {
        return Optional.empty();
      }
      sources.add(type.source);
    }
    // Only packing them again checks that each has the time that a gap needs.
    return sources.stream()
        .filter(source -> sources.size() == 1 && options.maxGap().isEmpty())
        .filter(source -> source.kinds().names().size() == byKind.size())
        .findFirst();
  }

  String kind() {
    return source.kinds().name(kind);
  }

  boolean isOpaque() {
    return kind > 0;
  }

  /** Returns rules that leave these logins as they are. */
  AddressRules prefixes() {
    return AddressRules.create()
        .withIpv4Prefix(rules.ipv4Prefix())
        .withIpv6Prefix(rules.ipv6Prefix());
  }
}
