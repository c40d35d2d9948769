package dev.kindred.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.kindred.explain.Key;
import dev.kindred.explain.Totals;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The data that the pages show. Each record is sent as JSON, with times in epoch milliseconds. */
public final class Views {
  private static final ObjectMapper JSON =
      new ObjectMapper().setDefaultPropertyInclusion(JsonInclude.Include.NON_NULL);

  private Views() {}

  /** Returns JSON that can stand in a script element, since it has no less-than sign. */
  public static String toJson(@Nullable Object view) throws IOException {
    return JSON.writeValueAsString(view).replace("<", "\\u003c");
  }

  /** The part of a list that is asked for. */
  public record Window(int from, int size) {
    static final Window ALL = new Window(0, Integer.MAX_VALUE);

    <T, R> Listing<R> of(List<T> all, Function<T, R> view) {
      return new Listing<>(all.stream().skip(from).limit(size).map(view).toList(), all.size());
    }
  }

  /** Some rows of a list that has {@code all} rows. */
  record Listing<T>(List<T> rows, long all) {
    Listing<T> filter(Predicate<T> keeps) {
      return new Listing<>(rows.stream().filter(keeps).toList(), all);
    }
  }

  record Account(String id, @Nullable Boolean banned, @Nullable Long bannedAt) {}

  /** One user's logins with one key. */
  record Use(long logins, @Nullable Long first, @Nullable Long last, @Nullable Double share) {}

  record MatchRow(Account other, int shared, int rarest, @Nullable Double score) {}

  record KeyRow(Key key, Use use) {}

  /**
   * A user's matches and shared keys.
   *
   * @param presence a {@link dev.kindred.query.Presence}, in lower case
   * @param candidates the number of matches before {@code --top} cut them
   */
  public record UserPage(
      Account user,
      String presence,
      @Nullable Totals totals,
      int candidates,
      Listing<MatchRow> matches,
      Listing<KeyRow> keys) {}

  /** A match. Only leads have {@code reasons}, which are their strongest keys. */
  record PairRow(
      Account user,
      Account other,
      int shared,
      @Nullable Integer rarest,
      @Nullable Double score,
      @Nullable List<Key> reasons) {}

  /** See {@link dev.kindred.explain.CommonKey}. */
  record SharedKeyRow(Key key, Use use, Use otherUse, boolean counts, double adds) {}

  record Strength(int shared, int rarest, @Nullable Double score) {}

  /** What two users share. {@code match} is null if neither lists the other. */
  public record PairPage(
      Account user,
      Account other,
      @Nullable Totals totals,
      @Nullable Totals otherTotals,
      @Nullable Strength match,
      Listing<SharedKeyRow> keys) {}

  record UserRow(Account user, Use use) {}

  /** A shared key's users. */
  public record KeyPage(Key key, Listing<UserRow> users) {}

  /** A ring in a list. {@code banned} counts its banned members. */
  public record RingRow(
      int size, double density, int banned, PairRow strongest, List<Account> someUsers) {}

  record RingKeyRow(Key key, List<Account> users) {}

  /** A ring. Its keys and matches are those among the users who are {@code drawn}. */
  public record RingPage(
      RingRow ring,
      Listing<Account> members,
      List<Account> drawn,
      Listing<RingKeyRow> keys,
      Listing<PairRow> matches) {}

  /**
   * The rings, the largest first.
   *
   * @param swallowed whether one of them holds most users
   * @param crowdedMatches the matches that join nobody only because their keys are crowded
   */
  public record RingsPage(Listing<RingRow> rings, boolean swallowed, long crowdedMatches) {}

  /**
   * The strongest pairs.
   *
   * @param hasWeaker whether weaker pairs are left out
   * @param tied the pairs in the whole result that are exactly as strong as the last one listed
   * @param tiedListed how many of those are listed
   */
  public record LeadsPage(
      List<PairRow> pairs,
      boolean hasWeaker,
      long tied,
      long tiedListed,
      Listing<PairRow> fromBanned,
      int rings,
      int usersInRings) {}

  /**
   * What some text may mean.
   *
   * @param id the text as an id, whose {@code presence} is given
   * @param users the ids that start with it
   */
  public record SearchPage(
      String id,
      String presence,
      List<Account> users,
      List<Key> keys,
      boolean isAddress,
      boolean isCut) {}
}
