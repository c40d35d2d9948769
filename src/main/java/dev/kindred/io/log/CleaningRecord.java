package dev.kindred.io.log;

import dev.kindred.address.AddressRules;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@link Cleaning} as a summary records it: each option that is not at its default, as text. */
public final class CleaningRecord {
  static final String KEY_COLUMN = "key-column";
  static final String IPV4_PREFIX = "ipv4-prefix";
  static final String IPV6_PREFIX = "ipv6-prefix";
  private static final String FOLD_CASE = "fold-case";

  private CleaningRecord() {}

  static Map<String, String> of(LogOptions options) {
    Cleaning cleaning = options.cleaning();
    AddressRules rules = cleaning.addresses();
    AddressRules usual = AddressRules.create();
    Map<String, String> record = new LinkedHashMap<>();
    put(record, KEY_COLUMN, rules.isOpaque() ? options.columns().ip() : null);
    put(record, IPV4_PREFIX, rules.ipv4Prefix() == usual.ipv4Prefix() ? null : rules.ipv4Prefix());
    put(record, IPV6_PREFIX, rules.ipv6Prefix() == usual.ipv6Prefix() ? null : rules.ipv6Prefix());
    put(record, "exclude", String.join(" ", rules.excluded()));
    put(record, "forwarded-for", rules.chainEnd().orElse(null));
    put(record, FOLD_CASE, cleaning.foldCase() ? "true" : null);
    put(record, "keep-failed", cleaning.keepFailed() ? "true" : null);
    put(
        record,
        "where",
        cleaning.where().stream().map(Where::toString).sorted().collect(Collectors.joining(" ")));
    put(record, "since", cleaning.since());
    put(record, "until", cleaning.until());
    return record;
  }

  /** Returns the rules by which stored IPs were formed. It has no exclusions: those are gone. */
  public static AddressRules addressRules(Map<String, String> record) {
    AddressRules rules = hasKeys(record) ? AddressRules.opaqueKeys() : AddressRules.create();
    return rules
        .withIpv4Prefix(Integer.parseInt(record.getOrDefault(IPV4_PREFIX, "" + rules.ipv4Prefix())))
        .withIpv6Prefix(
            Integer.parseInt(record.getOrDefault(IPV6_PREFIX, "" + rules.ipv6Prefix())));
  }

  /** Says whether users were linked by opaque keys, in place of IPs. */
  public static boolean hasKeys(Map<String, String> record) {
    return record.containsKey(KEY_COLUMN);
  }

  public static boolean foldsCase(Map<String, String> record) {
    return record.containsKey(FOLD_CASE);
  }

  private static void put(Map<String, String> record, String option, @Nullable Object value) {
    if (value != null && !value.toString().isEmpty()) {
      record.put(option, value.toString());
    }
  }
}
