package dev.kindred.io.log;

import dev.kindred.io.row.Recognised;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells a format which of its rows or arrays has the names of the wanted columns. */
record NameJudge(LogOptions options) implements Recognised.Judge {
  @Override
  public Recognised among(List<String> candidates) {
    var names = new ColumnNames(candidates);
    ColumnOptions given = options.columns();
    boolean user = holds(names, given.user(), ColumnNames.ANY_USER);
    boolean ip = holds(names, given.ip(), ColumnNames.IPS);
    if ((user && ip) || Vendor.of(names).isPresent()) {
      return Recognised.BOTH;
    }
    if (user || ip) {
      return Recognised.ONE;
    }
    // A word where an address belongs is a name. A key may be any word.
    boolean wordForAddress =
        !options.cleaning().addresses().isOpaque()
            && names.numbered(given.ip()).filter(cell -> !cell.isEmpty()).isPresent();
    boolean byNumber = ColumnNames.isNumber(given.user()) || ColumnNames.isNumber(given.ip());
    return byNumber && !wordForAddress ? Recognised.NO_NAMES : Recognised.NEITHER;
  }

  /** A column that is given by its number is recognised if it has a usual name. */
  private static boolean holds(ColumnNames names, @Nullable String given, List<Set<String>> usual) {
    if (given == null) {
      return !names.usual(usual).isEmpty();
    }
    return ColumnNames.isNumber(given)
        ? names
            .numbered(given)
            .filter(name -> usual.stream().anyMatch(tier -> tier.contains(ColumnNames.key(name))))
            .isPresent()
        : names.find(given).isPresent();
  }
}
