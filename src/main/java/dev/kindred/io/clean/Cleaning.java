package dev.kindred.io.clean;

import dev.kindred.address.AddressRules;
import dev.kindred.io.column.Where;
import java.io.Serializable;
import java.time.Instant;
import java.util.List;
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
    ExcludedUsers excludedUsers,
    List<Where> where,
    @Nullable Instant since,
    @Nullable Instant until)
    implements Serializable {
  public static final Cleaning DEFAULT =
      new Cleaning(
          AddressRules.create(),
          false,
          false,
          List.of(),
          false,
          ExcludedUsers.NONE,
          List.of(),
          null,
          null);

  public Cleaning {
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

  public boolean limitsTime() {
    return since != null || until != null;
  }
}
