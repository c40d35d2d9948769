package dev.kindred.io.log;

import dev.kindred.address.AddressRules;
import dev.kindred.io.clean.CleaningRecord;
import dev.kindred.model.Kinds;
import java.io.Serializable;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The options that decide which logins a log gives. A visits table records them.
 *
 * @param successes the only outcomes that count, or none if the usual ones do
 * @param keepGuests true if an id such as "guest" is real, however many keys it has
 * @param excludedUsers the ids that are left out, which are not recorded
 * @param since inclusive
 * @param until exclusive
 */
public record Cleaning(
    AddressRules addresses,
    boolean foldCase,
    boolean keepFailed,
    List<String> successes,
    boolean keepGuests,
    Set<String> excludedUsers,
    List<Where> where,
    @Nullable Instant since,
    @Nullable Instant until)
    implements Serializable {
  public static final Cleaning DEFAULT =
      new Cleaning(AddressRules.create(), false, false, List.of(), null, null);

  /** Cleans by the usual outcomes, and excludes no user. */
  public Cleaning(
      AddressRules addresses,
      boolean foldCase,
      boolean keepFailed,
      List<Where> where,
      @Nullable Instant since,
      @Nullable Instant until) {
    this(addresses, foldCase, keepFailed, List.of(), false, Set.of(), where, since, until);
  }

  public Cleaning {
    excludedUsers = Set.copyOf(excludedUsers);
    where = List.copyOf(where);
    successes = successes.stream().map(String::strip).toList();
    if (keepFailed && !successes.isEmpty()) {
      throw new IllegalArgumentException(
          "--keep-failed keeps every outcome, so it does not go with --success");
    }
    if (since != null && until != null && !since.isBefore(until)) {
      throw new IllegalArgumentException("--since must be before --until");
    }
  }

  /** Returns these options as a summary records them. */
  Map<String, String> record(Kinds kinds) {

    AddressRules usual = AddressRules.create();
    Map<String, String> record = new LinkedHashMap<>();
    if (kinds.areSeveral()) {
      put(record, CleaningRecord.KINDS, String.join(", ", kinds.names()));
    } else if (!kinds.ips()) {
      put(record, CleaningRecord.KEY_COLUMN, kinds.name(1));
    }
    put(
        record,
        CleaningRecord.IPV4_PREFIX,
        addresses.ipv4Prefix() == usual.ipv4Prefix() ? null : addresses.ipv4Prefix());
    put(
        record,
        CleaningRecord.IPV6_PREFIX,
        addresses.ipv6Prefix() == usual.ipv6Prefix() ? null : addresses.ipv6Prefix());
    put(record, CleaningRecord.EXCLUDE, String.join(" ", addresses.excluded()));
    put(record, "forwarded-for", addresses.chainEnd().orElse(null));
    put(record, CleaningRecord.FOLD_CASE, foldCase ? "true" : null);
    put(record, "keep-failed", keepFailed ? "true" : null);
    put(record, "success", successes.stream().sorted().collect(Collectors.joining(",")));
    put(
        record,
        "where",
        where.stream().map(Where::toString).sorted().collect(Collectors.joining(" ")));
    put(record, "since", since);
    put(record, "until", until);
    return record;
  }

  boolean limitsTime() {
    return since != null || until != null;
  }

  private static void put(Map<String, String> record, String option, @Nullable Object value) {
    if (value != null && !value.toString().isEmpty()) {
      record.put(option, value.toString());
    }
  }
}
