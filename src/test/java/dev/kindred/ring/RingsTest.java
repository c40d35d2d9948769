package dev.kindred.ring;

import static dev.kindred.testing.Records.match;
import static dev.kindred.testing.Records.ranking;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.model.Ring;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.testing.Engine;
import dev.kindred.testing.Oracle;
import dev.kindred.testing.RandomLogs;
import dev.kindred.types.Types;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.crunch.CreateOptions;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class RingsTest {
  @ParameterizedTest
  @EnumSource
  void givesEachRingItsMatchesAndItsStrongest(Engine engine) {
    List<Ranking> rankings =
        List.of(
            ranking("a", 2, match("b", 2, 2), match("lone", 1, 2)),
            ranking("b", 2, match("c", 3, 9), match("a", 2, 2)),
            ranking("c", 1, match("b", 3, 9)),
            ranking("y", 2, match("x", 2, 4), match("a", 2, 500)));

    List<Ring> rings = find(engine, Rings.create().withMaxIpUsers(100), rankings);

    assertThat(rings)
        .map(Ring::toString)
        .containsExactly(
            new Ring(List.of("a", "b", "c"), 4L, "b", "c", 3, 9).toString(),
            new Ring(List.of("x", "y"), 1L, "x", "y", 2, 4).toString());
    assertThat(Rings.density(rings.get(0))).isEqualTo(4 / 6.0);
  }

  @ParameterizedTest
  @EnumSource
  void followsALongChainThroughManyPartialRings(Engine engine) {
    List<Ranking> chain =
        IntStream.range(0, 5000)
            .map(i -> i * 2003 % 5000)
            .mapToObj(i -> ranking("u" + i, 1, match("u" + (i + 1), 2, 2)))
            .toList();

    assertThat(find(engine, Rings.create(), chain))
        .singleElement()
        .satisfies(ring -> assertThat(ring.getUsers()).hasSize(5001).doesNotHaveDuplicates())
        .extracting(Ring::getMatches, Ring::getStrongestUser, Ring::getStrongestOther)
        .containsExactly(5000L, "u0", "u1");
  }

  @RepeatedTest(20)
  void equalsMergingSetsOneMatchAtATime(RepetitionInfo seed) {
    List<Ranking> rankings =
        Oracle.rank(
            new RandomLogs(seed.getCurrentRepetition()).logins(120),
            MatchOptions.create().withTop(3));
    Map<String, Set<String>> ringOf = new HashMap<>();
    for (Ranking ranking : rankings) {
      for (Match match : ranking.getMatches()) {
        if (match.getRarestIpUsers() <= 3) {
          Set<String> ring =
              new HashSet<>(ringOf.getOrDefault(ranking.getUserId(), Set.of(ranking.getUserId())));
          ring.addAll(ringOf.getOrDefault(match.getUserId(), Set.of(match.getUserId())));
          ring.forEach(user -> ringOf.put(user, ring));
        }
      }
    }

    assertThat(find(Engine.MEMORY, Rings.create().withMinShared(1).withMaxIpUsers(3), rankings))
        .isNotEmpty()
        .map(ring -> Set.copyOf(ring.getUsers()))
        .containsExactlyInAnyOrderElementsOf(new HashSet<>(ringOf.values()));
  }

  private static List<Ring> find(Engine engine, Rings rings, List<Ranking> rankings) {
    return engine
        .run(
            Map.of(Sizing.TASK_HEAP, "4k"),
            pipeline ->
                rings.apply(
                    pipeline.create(rankings, Types.rankings(), CreateOptions.parallelism(3))))
        .stream()
        .sorted(Rings.LARGEST_FIRST)
        .toList();
  }
}
