package dev.kindred.login;

import static java.util.Objects.requireNonNull;

import dev.kindred.address.AddressRules;
import dev.kindred.entry.Layout;
import dev.kindred.model.Kinds;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Visit;
import dev.kindred.shuffle.Packed;
import dev.kindred.shuffle.task.Partitioning;
import dev.kindred.shuffle.task.Sizing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.crunch.PCollection;
import org.jspecify.annotations.Nullable;

/** Clean logins, or partial visits, from any source. Every run starts from these. */
public record Logins(Packed<Login> packed, Layout layout, Kinds kinds) {
  /** What the one kind of {@link AddressRules#opaqueKeys} is called. */
  private static final String OPAQUE_KIND = "key";

  /**
   * Cleans and packs a caller's logins, unless they are packed already.
   *
   * @param rules null if the caller has set none
   */
  public static Logins of(
      PCollection<Login> logins, @Nullable AddressRules rules, MatchOptions options) {
    boolean opaque = rules != null && rules.isOpaque();
    String kind =
        logins.getPType() instanceof CleanLoginsType clean
                && (rules == null || (opaque && clean.isOpaque()))
            ? clean.kind()
            : opaque ? OPAQUE_KIND : Kinds.IP;
    return of(Map.of(kind, logins), opaque ? null : rules, options);
  }

  /** Like the other {@code of}, for each kind of key by its name. The rules are for {@code ip}. */
  public static Logins of(
      Map<String, PCollection<Login>> byKind, @Nullable AddressRules rules, MatchOptions options) {
    return CleanLoginsType.sourceOf(byKind, rules, options)
        .orElseGet(() -> packAll(byKind, rules, options));
  }

  /** Cleans and packs a caller's visits. The same user and key may come more than once. */
  public static Logins ofVisits(
      PCollection<Visit> visits, AddressRules rules, MatchOptions options) {
    Kinds kinds = rules.isOpaque() ? new Kinds(false, List.of(OPAQUE_KIND)) : Kinds.IPS;
    int kind = kinds.limit() - 1;
    var packer =
        new RecordPacker<>(new RecordPacker.OfVisits(), rules, kind, Layout.TIMED, options, false);
    return new Logins(packer.pack(visits, Sizing.of(visits)), Layout.TIMED, kinds);
  }

  /**
   * Returns the logins of each kind as records. Their type remembers that they are clean, and where
   * they lie packed.
   *
   * @param rules those that the addresses have passed
   */
  public Map<String, PCollection<Login>> unpack(AddressRules rules) {
    var shared = new Logins(packed.reusable(Partitioning.BY_USER), layout, kinds);
    Packed<Login> checked = shared.packed.afterCheck(Partitioning.BY_USER);
    Map<String, PCollection<Login>> byKind = new LinkedHashMap<>();
    for (String kind : kinds.names()) {
      byKind.put(kind, CleanLoginsType.unpack(shared, checked, kinds.number(kind), rules));
    }
    return byKind;
  }

  private static Logins packAll(
      Map<String, PCollection<Login>> byKind, @Nullable AddressRules rules, MatchOptions options) {
    List<String> columns = new ArrayList<>(new TreeSet<>(byKind.keySet()));
    var kinds = new Kinds(columns.remove(Kinds.IP), columns);
    Layout layout = Layout.ofLogins(Layout.ofVisits(options).timed());
    Sizing sizing =
        Sizing.of(
            byKind.values().iterator().next().getPipeline(),
            byKind.values().stream().mapToLong(Sizing::bytesOf).sum());
    Packed<Login> all = null;
    for (String name : kinds.names()) {
      PCollection<Login> logins = requireNonNull(byKind.get(name));
      int kind = kinds.number(name);
      CleanLoginsType clean = logins.getPType() instanceof CleanLoginsType type ? type : null;
      AddressRules its =
          kind > 0
              ? AddressRules.opaqueKeys()
              : rules != null ? rules : clean != null ? clean.prefixes() : AddressRules.create();
      Packed<Login> packed =
          new RecordPacker<>(new RecordPacker.OfLogins(), its, kind, layout, options, clean != null)
              .pack(logins, sizing);
      all = all == null ? packed : all.union(packed);
    }
    return new Logins(requireNonNull(all), layout, kinds);
  }
}
