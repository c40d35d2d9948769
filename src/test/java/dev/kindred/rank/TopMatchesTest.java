package dev.kindred.rank;

import static dev.kindred.testing.Records.lines;
import static dev.kindred.testing.Records.match;
import static dev.kindred.testing.Records.ranking;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.model.Link;
import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.testing.Engine;
import dev.kindred.testing.Oracle;
import dev.kindred.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.crunch.CreateOptions;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class TopMatchesTest {
  private static final int TOP = 7;

  @RepeatedTest(50)
  void equalsSortThenCutInAnyOrder(RepetitionInfo seed) {
    List<Ranking> partials = partials(new Random(seed.getCurrentRepetition()));
    List<Match> best =
        partials.stream()
            .map(partial -> partial.getMatches().get(0))
            .sorted(Oracle.BEST_FIRST)
            .limit(TOP)
            .toList();

    assertThat(aggregate(partials)).containsExactly(new Ranking("me", partials.size(), best));
  }

  @RepeatedTest(50)
  void combiningFirstChangesNothing(RepetitionInfo seed) {
    var random = new Random(seed.getCurrentRepetition());
    List<Ranking> all = partials(random);
    int cut = random.nextInt(all.size() + 1);
    List<Ranking> twice = aggregate(aggregate(all.subList(cut, all.size())));
    List<Ranking> combined =
        Stream.concat(twice.stream(), aggregate(all.subList(0, cut)).stream()).toList();

    assertThat(aggregate(combined)).isEqualTo(aggregate(all));
  }

  @Test
  void keepsNoRecordThatAReducerWouldReuse() {
    var top = new TopMatches(2);
    Ranking reused = ranking("me", 1, match("ann", 1, 2));
    top.reset();
    top.update(reused);
    reused.getMatches().get(0).setUserId("bo");
    top.update(reused);

    assertThat(top.results())
        .containsExactly(ranking("me", 2, match("ann", 1, 2), match("bo", 1, 2)));
  }

  /**
   * In each mapper "steady" is second, with 2 links to 3. Only the finished counts put it first.
   */
  @ParameterizedTest
  @EnumSource
  void seesFinishedCountsWhereCuttingPartialOnesWouldLoseTheBestMatch(Engine engine) {
    List<Link> links =
        Stream.of(
                "early", "late", "early", "late", "early", "late", "steady", "steady", "steady",
                "steady")
            .map(other -> new Link("me", other, 5, 0, true))
            .toList();

    List<Ranking> rankings =
        engine.run(
            Map.of(),
            pipeline ->
                Rankings.of(
                    pipeline.create(links, Types.links(), CreateOptions.parallelism(2)),
                    MatchOptions.create().withTop(1)));

    assertThat(lines(rankings)).isEqualTo(lines(List.of(ranking("me", 3, match("steady", 4, 5)))));
  }

  /** The values come from small ranges, so that ties are common. */
  private static List<Ranking> partials(Random random) {
    boolean scored = random.nextBoolean();
    List<Ranking> partials = new ArrayList<>();
    IntStream.rangeClosed(0, random.nextInt(60))
        .mapToObj(
            i ->
                new Match(
                    "u" + i,
                    1 + random.nextInt(3),
                    2 + random.nextInt(3),
                    scored ? random.nextInt(3) / 2.0 : null))
        .forEach(match -> partials.add(ranking("me", 1, match)));
    Collections.shuffle(partials, random);
    return partials;
  }

  private static List<Ranking> aggregate(List<Ranking> partials) {
    var top = new TopMatches(TOP);
    top.reset();
    partials.forEach(top::update);
    List<Ranking> results = new ArrayList<>();
    top.results().forEach(results::add);
    return results;
  }
}
