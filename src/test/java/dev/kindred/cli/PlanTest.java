package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class PlanTest extends CommandTest {
  @BeforeEach
  void writeLog() throws IOException {
    write("in.tsv", FAMILY);
  }

  @Test
  void printsThePlannersStagesAndAnEstimateAndWritesNothing() {
    assertThat(kindred("plan ~/in.tsv -o ~/out").succeeded())
        .containsSubsequence(
            "Strategy: shard-local. Auto takes it because",
            "Stage 1, a root stage",
            "hash of the user",
            "keep frequent visits",
            "Stage 2, depends on stage 1",
            "hash of the key",
            "Stage 3, depends on stage 2",
            "rank each shard's users",
            "Estimate, from all of the input",
            "about 4",
            B + " (3 users), " + A + " (2 users)",
            "links:    about 8")
        .doesNotContain("Stage 4");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void showsAClassicJoinsKeysAndCombiners() {
    assertThat(kindred("plan ~/in.tsv --join sharded").succeeded())
        .containsSubsequence(
            "Strategy: sharded",
            "Pre-shard left",
            "ip, shards",
            "user_id, other_id",
            "with a combiner",
            "sort rankings");
  }

  @Test
  void drawsTheStagesForGraphviz() {
    assertThat(kindred("plan ~/in.tsv --dot").succeeded())
        .startsWith("digraph")
        .contains("stage1 -> stage2;", "stage2 -> stage3;");
  }
}
