package dev.kindred.io.clean;

import dev.kindred.address.AddressRules;
import dev.kindred.model.Kinds;
import java.util.List;
import java.util.Map;

/** Reads the cleaning that a summary records: each option that is not at its default, as text. */
public final class CleaningRecord {
  /** The one kind of key, if it is not IPs. */
  public static final String KEY_COLUMN = "key-column";

  /** The kinds of key as a comma list, if there are several. */
  public static final String KINDS = "kinds";

  public static final String EXCLUDE = "exclude";
  public static final String IPV4_PREFIX = "ipv4-prefix";
  public static final String IPV6_PREFIX = "ipv6-prefix";
  public static final String FOLD_CASE = "fold-case";

  private CleaningRecord() {}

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

  public static List<String> excluded(Map<String, String> record) {
    String ranges = record.get(EXCLUDE);
    return ranges == null ? List.of() : List.of(ranges.split(" ", -1));
  }

  public static boolean foldsCase(Map<String, String> record) {
    return record.containsKey(FOLD_CASE);
  }
}
