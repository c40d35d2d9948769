package dev.kindred.explain;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one user.
 *
 * @param totals null if there is no such user, or if the result stores no totals
 * @param keys the keys that the user shares with anybody, the rarest first
 */
public record Profile(String user, @Nullable Totals totals, List<KeyUse> keys) {
  public Profile {
    keys = keys.stream().sorted(Comparator.comparing(KeyUse::key, Key.RAREST_FIRST)).toList();
  }

  /** Returns how many of the user's logins with a kind of key had this key, from 0 to 1. */
  public OptionalDouble share(KeyUse use) {
    return totals == null
        ? OptionalDouble.empty()
        : OptionalDouble.of((double) use.logins() / totals.logins(use.key().kind()));
  }
}
