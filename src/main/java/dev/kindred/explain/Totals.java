package dev.kindred.explain;

import dev.kindred.model.Kinds;
import dev.kindred.model.UserTotals;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that the input has of one user, before any key is cut. The times are those of the first and
 * the last login in epoch milliseconds, if the log had any.
 */
public record Totals(List<OfKind> kinds, @Nullable Long first, @Nullable Long last) {
  /** The user's logins that have a key of one kind, and the number of different such keys. */
  public record OfKind(String kind, long logins, int keys) {}

  /** Gives names to the kinds, which a stored record has by number. */
  public static Totals of(UserTotals stored, Kinds kinds) {
    List<OfKind> named = new ArrayList<>();
    for (String kind : kinds.names()) {
      int number = kinds.number(kind);
      named.add(new OfKind(kind, stored.getLogins().get(number), stored.getKeys().get(number)));
    }
    return new Totals(List.copyOf(named), stored.getFirstTime(), stored.getLastTime());
  }

  /** Returns the user's logins that have a key of this kind. */
  public long logins(String kind) {
    return kinds.stream().filter(its -> its.kind.equals(kind)).mapToLong(OfKind::logins).sum();
  }
}
