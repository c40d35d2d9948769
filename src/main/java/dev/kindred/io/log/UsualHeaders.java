package dev.kindred.io.log;

import dev.kindred.io.column.ColumnNames;
import dev.kindred.io.column.KeyColumns;
import dev.kindred.io.outcome.OutcomeColumns;
import dev.kindred.io.outcome.Vendor;
import dev.kindred.io.row.ColumnRecogniser;
import dev.kindred.io.row.Recognised;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a format which of its rows or arrays has the names of the wanted columns. */
record UsualHeaders(ColumnOptions given) implements ColumnRecogniser {
  @Override
  public Recognised among(List<String> candidates) {
    var names = new ColumnNames(candidates);

    List<String> keys = Stream.concat(given.ips().stream(), given.keys().stream()).toList();
    boolean user = holds(names, given.user(), some -> some.usual(ColumnNames.ANY_USER));
    boolean key =
        keys.isEmpty()
            ? !KeyColumns.usualIps(names).isEmpty()
                || (user && given.allKeys() && candidates.stream().anyMatch(KeyColumns::isUsualKey))
            : keys.stream().anyMatch(column -> holds(names, column, KeyColumns::usualIps));
    if ((user && key) || Vendor.of(names).filter(Vendor::isProven).isPresent()) {
      return Recognised.BOTH;
    }
    if (user || key) {
      return Recognised.ONE;
    }
    // A word where an address belongs is a name. A key may be any word.
    boolean wordForAddress =
        given.ips().stream()
            .flatMap(ip -> names.numbered(ip).stream())
            .anyMatch(cell -> !cell.isEmpty());
    boolean byNumber =
        ColumnNames.isNumber(given.user()) || keys.stream().anyMatch(ColumnNames::isNumber);
    return byNumber && !wordForAddress ? Recognised.NO_NAMES : Recognised.NEITHER;
  }

  @Override
  public boolean isOutcome(String name) {
    return !OutcomeColumns.byName(List.of(name), "", new ColumnNames(List.of()), false).isEmpty();
  }

  /** A column that is given by its number is recognised if it has a usual name. */
  private static boolean holds(
      ColumnNames names, @Nullable String given, Function<ColumnNames, List<String>> usual) {
    if (given == null) {
      return !usual.apply(names).isEmpty();
    }
    return ColumnNames.isNumber(given)
        ? names
            .numbered(given)
            .filter(
                name ->
                    !name.contains(".") && !usual.apply(new ColumnNames(List.of(name))).isEmpty())
            .isPresent()
        : names.find(given).isPresent();
  }
}
