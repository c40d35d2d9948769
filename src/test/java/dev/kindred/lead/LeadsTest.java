package dev.kindred.lead;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import dev.kindred.model.Lead;
import dev.kindred.model.Login;
import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.model.Reason;
import dev.kindred.testing.Engine;
import dev.kindred.testing.Oracle;
import dev.kindred.testing.RandomLogs;
import dev.kindred.types.Types;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.crunch.PCollection;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class LeadsTest {
  private static final String HOME = "192.0.2.1";
  private static final Map<String, List<Login>> EVASION =
      Map.of(
          "ip",
          List.of(
              new Login("sock", HOME, 10L),
              new Login("mum", HOME, 5L),
              new Login("back", HOME, 30L)),
          "device",
          List.of(new Login("sock", "d1", 10L), new Login("back", "d1", 30L)));

  @ParameterizedTest
  @EnumSource
  void aBanWithATimeLeadsOnlyToNewerAccounts(Engine engine) {
    Leads leads = Leads.create().withBanned(Map.of("sock", Instant.ofEpochMilli(20)));

    List<Lead> found = find(engine, leads, EVASION);

    assertThat(found).map(LeadsTest::pair).containsExactly("sock back");
    assertThat(found.get(0).getScore()).isCloseTo(0.5 + 0.5 / Math.sqrt(2), within(1e-12));
    assertThat(found.get(0).getFirstSeen()).isEqualTo(30);
    assertThat(Reasons.text(found.get(0))).isEqualTo("device d1 (2 users); ip 192.0.2.1 (3 users)");
  }

  @Test
  void bansAndKnownPairsNarrowTheLeads() {
    assertThat(find(Engine.MEMORY, Leads.create(), EVASION))
        .map(LeadsTest::pair)
        .containsExactly("back sock", "back mum", "mum sock");
    assertThat(find(Engine.MEMORY, Leads.create().withBanned(List.of(" sock", "back")), EVASION))
        .map(LeadsTest::pair)
        .containsExactly("back mum", "sock mum");
    assertThat(
            find(
                Engine.MEMORY,
                Leads.create().withKnown(List.of(Map.entry("mum", "back"))),
                EVASION))
        .map(LeadsTest::pair)
        .containsExactly("back sock", "mum sock");
  }

  @RepeatedTest(5)
  void hasEachOfTheOraclesMatchesOnceWithReasonsThatAddUp(RepetitionInfo seed) {
    Map<String, List<Login>> byKind = new RandomLogs(seed.getCurrentRepetition()).loginsByKind(80);
    MatchOptions options = LeadFilter.create().defaults().withMinScore(0.1).withWeight("ip", 2);
    Map<String, Double> expected = new HashMap<>();
    for (Ranking ranking : Oracle.rank(byKind, options)) {
      for (Match match : ranking.getMatches()) {
        if (Oracle.BY_BYTES.compare(ranking.getUserId(), match.getUserId()) < 0) {
          expected.put(ranking.getUserId() + " " + match.getUserId(), match.getScore());
        }
      }
    }

    List<Lead> leads =
        find(Engine.MEMORY, Leads.create().withMinScore(0.1).withWeight("ip", 2), byKind);

    assertThat(leads)
        .isNotEmpty()
        .map(LeadsTest::pair)
        .containsExactlyInAnyOrderElementsOf(expected.keySet());
    for (Lead lead : leads) {
      assertThat(lead.getScore()).isCloseTo(expected.get(pair(lead)), within(1e-12));
      assertThat(lead.getReasons()).hasSize(Math.min(3, lead.getSharedKeys()));
      if (lead.getSharedKeys() <= 3) {
        assertThat(lead.getReasons().stream().mapToDouble(Reason::getAdds).sum())
            .isEqualTo(lead.getScore());
      }
    }
  }

  @Test
  void aBadOptionFailsBeforeAnyJob() {
    assertThatIllegalArgumentException().isThrownBy(() -> Leads.create().withMinScore(-1));
  }

  private static String pair(Lead lead) {
    return lead.getUserId() + " " + lead.getOtherId();
  }

  private static List<Lead> find(Engine engine, Leads leads, Map<String, List<Login>> byKind) {
    return engine
        .run(
            Map.of(),
            pipeline -> {
              Map<String, PCollection<Login>> logins = new HashMap<>();
              byKind.forEach((kind, its) -> logins.put(kind, pipeline.create(its, Types.logins())));
              return leads.apply(logins);
            })
        .stream()
        .sorted(Leads.STRONGEST_FIRST)
        .toList();
  }
}
