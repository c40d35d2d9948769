package com.example.evasion;

import dev.kindred.model.Match;
import dev.kindred.model.Ranking;
import dev.kindred.types.Types;
import org.apache.crunch.DoFn;
import org.apache.crunch.Emitter;
import org.apache.crunch.PCollection;
import org.apache.crunch.PTable;
import org.apache.crunch.Pair;
import org.apache.crunch.types.avro.Avros;

/** Finds the accounts that banned users may have come back with. */
public final class BanEvasion {
  private BanEvasion() {}

  /**
   * Returns a line for each match of each banned user, in no order. It holds, between tabs, the
   * suspect, the banned user, the reason for the ban and the number of IPs that the two share.
   *
   * <p>Cost: one shuffle, by user.
   */
  public static PCollection<String> suspects(
      PCollection<Ranking> rankings, PTable<String, String> reasonsByBannedUser) {
    // Crunch can join on Avro 1.9 and later only if the left table's type comes from Types.
    PTable<String, Ranking> rankingsByUser =
        rankings.parallelDo(
            "key rankings by user",
            new KeyByUserFn(),
            Types.tableOf(Avros.strings(), Types.rankings()));
    return rankingsByUser
        .join(reasonsByBannedUser)
        .values()
        .parallelDo("list suspects", new ListSuspectsFn(), Avros.strings());
  }

  private static final class KeyByUserFn extends DoFn<Ranking, Pair<String, Ranking>> {
    @Override
    public void process(Ranking ranking, Emitter<Pair<String, Ranking>> out) {
      out.emit(Pair.of(ranking.getUserId(), ranking));
    }
  }

  private static final class ListSuspectsFn extends DoFn<Pair<Ranking, String>, String> {
    @Override
    public void process(Pair<Ranking, String> rankingAndReason, Emitter<String> out) {
      Ranking banned = rankingAndReason.first();
      String reason = rankingAndReason.second();
      for (Match match : banned.getMatches()) {
        out.emit(
            "%s\t%s\t%s\t%s"
                .formatted(match.getUserId(), banned.getUserId(), reason, match.getSharedIps()));
      }
    }
  }
}
