package dev.kindred.io.clean;

import dev.kindred.address.AddressRules;
import dev.kindred.io.column.Where;
import dev.kindred.model.Kinds;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** {@link Cleaning} as a summary records it: each option that is not at its default, as text. */
public final class CleaningRecord {
  /** The one kind of key, if it is not IPs. */
  public static final String KEY_COLUMN = "key-column";

  /** The kinds of key as a comma list, if there are several. */
  public static final String KINDS = "kinds";

  public static final String EXCLUDE = "exclude";
  public static final String IPV4_PREFIX = "ipv4-prefix";
  public static final String IPV6_PREFIX = "ipv6-prefix";
  private static final String FOLD_CASE = "fold-case";

  private CleaningRecord() {}

  public static Map<String, String> of(Cleaning cleaning, Kinds kinds) {
    AddressRules rules = cleaning.addresses();
    AddressRules usual = AddressRules.create();
    Map<String, String> record = new LinkedHashMap<>();
    if (kinds.areSeveral()) {
      put(record, KINDS, String.join(", ", kinds.names()));
    } else if (!kinds.ips()) {
      put(record, KEY_COLUMN, kinds.name(1));
    }
    put(record, IPV4_PREFIX, rules.ipv4Prefix() == usual.ipv4Prefix() ? null : rules.ipv4Prefix());
    put(record, IPV6_PREFIX, rules.ipv6Prefix() == usual.ipv6Prefix() ? null : rules.ipv6Prefix());
    put(record, EXCLUDE, String.join(" ", rules.excluded()));
    put(record, "forwarded-for", rules.chainEnd().orElse(null));
    put(record, FOLD_CASE, cleaning.foldCase() ? "true" : null);
    put(record, "keep-failed", cleaning.keepFailed() ? "true" : null);
    put(record, "success", cleaning.successes().stream().sorted().collect(Collectors.joining(",")));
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
    AddressRules rules = kinds(record).ips() ? AddressRules.create() : AddressRules.opaqueKeys();
    return rules
        .withIpv4Prefix(Integer.parseInt(record.getOrDefault(IPV4_PREFIX, "" + rules.ipv4Prefix())))
        .withIpv6Prefix(
            Integer.parseInt(record.getOrDefault(IPV6_PREFIX, "" + rules.ipv6Prefix())));
  }

  /** Returns the kinds of key that linked the users. */
  public static Kinds kinds(Map<String, String> record) {
    String several = record.get(KINDS);
    if (several == null) {
      String column = record.get(KEY_COLUMN);
      return column == null ? Kinds.IPS : new Kinds(false, List.of(column));
    }
    List<String> names = List.of(several.split(", ", -1));
    boolean ips = names.get(0).equals(Kinds.IP);
    return new Kinds(ips, names.subList(ips ? 1 : 0, names.size()));
  }

  /** Says whether some of the keys that linked the users are not IPs. */
  public static boolean hasKeys(Map<String, String> record) {
    return !kinds(record).columns().isEmpty();
  }

  public static List<String> excluded(Map<String, String> record) {
    String ranges = record.get(EXCLUDE);
    return ranges == null ? List.of() : List.of(ranges.split(" ", -1));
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
