package com.example.evasion;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.RelatedUsers;
import dev.kindred.model.Ranking;
import dev.kindred.model.Strategy;
import java.util.Map;
import org.apache.crunch.PCollection;
import org.apache.crunch.PTable;
import org.apache.crunch.Pair;
import org.apache.crunch.impl.mem.MemPipeline;
import org.apache.crunch.types.avro.Avros;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BanEvasionTest {
  private static final Map<String, String> IP_LISTS =
      Map.of(
          "ann", "192.0.2.1,192.0.2.2,203.0.113.7",
          "bo", "192.0.2.1,192.0.2.2",
          "cy", "203.0.113.7:443",
          "di", "198.51.100.4");

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "SHARDED"})
  void everyMatchOfABannedUserIsASuspect(Strategy strategy) {
    assertThat(suspects(RelatedUsers.create().withStrategy(strategy), Map.of("ann", "spam")))
        .containsExactlyInAnyOrder("bo\tann\tspam\t2", "cy\tann\tspam\t1");
  }

  @Test
  void aSuspectIsListedForEachBan() {
    assertThat(suspects(RelatedUsers.create(), Map.of("bo", "spam", "cy", "fraud")))
        .containsExactlyInAnyOrder("ann\tbo\tspam\t2", "ann\tcy\tfraud\t1");
  }

  @Test
  void bannedUsersWithNoMatchOrNoLoginGiveNoSuspect() {
    assertThat(suspects(RelatedUsers.create(), Map.of("di", "spam", "ed", "fraud"))).isEmpty();
  }

  private static Iterable<String> suspects(RelatedUsers related, Map<String, String> bans) {
    PCollection<Ranking> rankings = related.applyToIpLists(table(IP_LISTS));
    return BanEvasion.suspects(rankings, table(bans)).materialize();
  }

  private static PTable<String, String> table(Map<String, String> rows) {
    return MemPipeline.typedTableOf(
        Avros.tableOf(Avros.strings(), Avros.strings()),
        rows.entrySet().stream().map(row -> Pair.of(row.getKey(), row.getValue())).toList());
  }
}
