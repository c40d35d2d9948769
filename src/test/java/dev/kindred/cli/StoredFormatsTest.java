package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders that a release wrote open in every later one. These are never written again. */
final class StoredFormatsTest extends CommandTest {
  private static final String VERSION_1 = "src/test/resources/stored/1/";
  private static final String VERSION_2 = "src/test/resources/stored/2/";
  private static final List<String> BY_JACCARD =
      List.of(
          "ann bob 2 2 1.0",
          "ann zoë 1 3 0.5",
          "bob ann 2 2 1.0",
          "bob zoë 1 3 0.5",
          "zoë ann 1 3 0.5",
          "zoë bob 1 3 0.5");

  @ParameterizedTest
  @ValueSource(strings = {"avro", "parquet", "hive"})
  void aResultOpensWithItsEvidence(String format) throws IOException {
    String result = VERSION_1 + format;

    assertThat(kindred("cat " + result).rows()).isEqualTo(BY_JACCARD);
    assertThat(
            json(kindred("show --json " + result + " zoë").succeeded()).findValuesAsText("user_id"))
        .containsExactly("zoë", "ann", "bob");
    assertThat(kindred("why " + result + " ann bob").succeeded())
        .containsSubsequence("2001:db8:0:1::/64", A, "2 logins, 2026-03-01 to 2026-03-04");
    assertThat(kindred("show " + result + " --ip " + A).succeeded())
        .containsSubsequence("ann", "bob", "zoë");
  }

  @Test
  void aResultWithNoTotalsCannotTellAMistypedId() {
    assertThat(kindred("show " + VERSION_1 + "avro nobody").err()).contains("no such id, or");
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "parquet", "hive"})
  void aResultWithAffinitiesOpensWithItsKindsAndWeights(String format) {
    String result = VERSION_2 + format;

    assertThat(kindred("leads " + result).succeeded())
        .contains("ann\tbob\t1.41", "2026-03-02T00:00:00Z", "device_id d1 (2 users)");
    assertThat(kindred("why " + result + " ann bob").succeeded())
        .contains("affinity of 1.41", "ann in all, 2026-03-01 to 2026-03-04: 2 logins on 1 IP");
    assertThat(kindred("show " + result + " --key d1").succeeded()).contains("ann", "bob");
    assertThat(kindred("show " + result + " dee").err()).contains("is a user");
  }

  @Test
  void aVisitsTableOfSeveralKindsGivesTheSameLeads() {
    assertThat(kindred("leads --weight device_id=2 " + VERSION_2 + "visits").succeeded())
        .isEqualTo(kindred("leads " + VERSION_2 + "avro").succeeded());
  }

  @Test
  void anIndexFindsAUserInALaterBlock() throws IOException {
    JsonNode ranking = json(kindred("show --json " + VERSION_1 + "indexed u279").succeeded());

    assertThat(ranking.get("user_id").asText()).isEqualTo("u279");
    assertThat(ranking.get("matches")).hasSize(179);
  }

  @Test
  void aVisitsTableIsAnInputAloneAndBesideNewLogs() throws IOException {
    write("new.csv", "time,user_id,ip\n2026-04-01T00:00:00Z,eve,192.0.2.33\n");

    assertThat(kindred("run --rank jaccard " + VERSION_1 + "visits").rows()).isEqualTo(BY_JACCARD);
    assertThat(kindred("run ~/new.csv " + VERSION_1 + "visits").rows())
        .hasSize(8)
        .contains("dee eve 1 2", "ann bob 2 2");
  }
}
