package dev.kindred.report;

import dev.kindred.query.Queries;
import dev.kindred.report.Views.Account;
import dev.kindred.ring.Rings;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A result as it is to be shown.
 *
 * @param name the name of its folder
 * @param rule which matches make a ring. Its limit on a key's users holds for the leads too
 * @param bans the banned ids, each with the time of its ban if that is known
 * @param warning what every page says first, if the result cannot be trusted
 */
public record ShownResult(
    String name,
    Queries queries,
    Rings rule,
    Map<String, Optional<Instant>> bans,
    @Nullable String warning) {
  Account account(String id) {
    Optional<Instant> ban = bans.get(id);
    return ban == null
        ? new Account(id, null, null)
        : new Account(id, true, ban.map(Instant::toEpochMilli).orElse(null));
  }
}
