package dev.kindred;

import static dev.kindred.testing.Records.lines;
import static dev.kindred.testing.Records.login;
import static dev.kindred.testing.Records.match;
import static dev.kindred.testing.Records.ranking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.address.AddressRules;
import dev.kindred.join.Links;
import dev.kindred.model.Count;
import dev.kindred.model.LeftOut;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.model.Strategy;
import dev.kindred.model.Visit;
import dev.kindred.rank.Rankings;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.testing.Engine;
import dev.kindred.testing.Oracle;
import dev.kindred.testing.RandomLogs;
import dev.kindred.types.Types;
import dev.kindred.visit.Visits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.crunch.Pair;
import org.apache.crunch.PipelineResult;
import org.apache.crunch.impl.mr.MRPipeline;
import org.apache.crunch.io.To;
import org.apache.crunch.test.TemporaryPath;
import org.apache.crunch.types.avro.Avros;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class RelatedUsersTest {
  private static final String HOME = "192.0.2.1";
  private static final String EXIT = "203.0.113.7";

  @ParameterizedTest
  @EnumSource
  void aFlatmateComesBeforeTheStrangersOnAnExit(Engine engine) {
    List<Login> logins =
        List.of(
            login("ann", EXIT),
            login("bo", EXIT),
            login("yan", EXIT),
            login("yan", HOME),
            login("zoe", HOME));

    assertThat(rank(engine, RelatedUsers.create().withTop(1), logins))
        .isEqualTo(
            lines(
                List.of(
                    ranking("ann", 2, match("bo", 1, 3)),
                    ranking("bo", 2, match("ann", 1, 3)),
                    ranking("yan", 3, match("zoe", 1, 2)),
                    ranking("zoe", 1, match("yan", 1, 2)))));
  }

  @ParameterizedTest
  @EnumSource
  void splitsAndCleansACallersIpLists(Engine engine) {
    List<Pair<String, String>> lists =
        List.of(
            Pair.of("ann", "127.0.0.1, ::ffff:192.0.2.1"),
            Pair.of(" bo ", "['192.0.2.1', '127.0.0.1']"),
            Pair.of("cy", "127.0.0.1"),
            Pair.of("--", HOME),
            Pair.of("00000000-0000-0000-0000-000000000000", HOME),
            Pair.of("", HOME));

    List<Ranking> rankings =
        engine.run(
            Map.of(),
            pipeline ->
                RelatedUsers.create()
                    .applyToIpLists(
                        pipeline.create(lists, Types.tableOf(Avros.strings(), Avros.strings()))));

    assertThat(lines(rankings))
        .isEqualTo(
            lines(
                List.of(
                    ranking("ann", 1, match("bo", 1, 2)), ranking("bo", 1, match("ann", 1, 2)))));
  }

  @ParameterizedTest
  @EnumSource
  void addressRulesExcludeBeforeTheyWiden(Engine engine) {
    List<Login> logins =
        List.of(login("ann", HOME), login("bo", "192.0.2.2"), login("cy", "192.0.2.3"));
    AddressRules rules =
        AddressRules.create().withIpv4Prefix(24).withExcluded(List.of("192.0.2.3"));

    assertThat(rank(engine, RelatedUsers.create().withAddressRules(rules), logins))
        .isEqualTo(
            lines(
                List.of(
                    ranking("ann", 1, match("bo", 1, 2)), ranking("bo", 1, match("ann", 1, 2)))));
  }

  @ParameterizedTest
  @EnumSource
  void aLaterStepKeepsWhatAnEarlierOneKept(Engine engine) {
    AddressRules rules =
        AddressRules.create().withIpv4Prefix(24).withExcluded(List.of("192.0.2.0/28"));
    List<Login> logins =
        List.of(
            login("ann\u00a0", "192.0.2.77"), login("ann", "192.0.2.78"), login("bo", "192.0.2.3"));

    List<Visit> visits =
        engine.run(
            Map.of(),
            pipeline ->
                Visits.frequent(
                    Visits.count(pipeline.create(logins, Types.logins()), rules),
                    rules,
                    MatchOptions.create()));

    assertThat(visits).containsExactly(new Visit("192.0.2.0/24", "ann", 2L, null, null));
  }

  @ParameterizedTest
  @EnumSource
  void thePublicStepsAddUpToTheWhole(Engine engine) {
    List<Login> logins = new RandomLogs(1).logins(50);
    MatchOptions options =
        MatchOptions.create().withFrequentIps(3).withTop(5).withMaxGap(Duration.ofDays(9));
    AddressRules rules = AddressRules.create();

    List<Ranking> rankings =
        engine.run(
            Map.of(),
            pipeline -> {
              var visits = Visits.count(pipeline.create(logins, Types.logins()), rules);
              var shared = Visits.shared(Visits.frequent(visits, rules, options), rules, options);
              return Rankings.of(Links.of(shared, Strategy.REDUCE, options), options);
            });

    assertThat(lines(rankings)).isNotEmpty().isEqualTo(lines(Oracle.rank(logins, options)));
  }

  @Test
  void aListOfSeveralChunksIsPutTogetherInEveryPass() {
    List<Login> logins = new ArrayList<>();
    for (int user = 0; user < 400; user++) { // 400 ids of 500 bytes fill three chunks.
      logins.add(login("u".repeat(500) + user, EXIT));
      logins.add(login("u".repeat(500) + user, "192.0.2." + user / 3));
    }
    MatchOptions options = MatchOptions.create().withTop(4);

    List<Ranking> rankings =
        Engine.MEMORY.run(
            Map.of(Sizing.SHARDS, "3", Sizing.TASK_HEAP, "30k"),
            pipeline ->
                RelatedUsers.create()
                    .withOptions(options)
                    .apply(pipeline.create(logins, Types.logins())));

    assertThat(lines(rankings)).isEqualTo(lines(Oracle.rank(logins, options)));
  }

  @Test
  void aHotIpGetsSeveralShardsAndLosesNoLink() {
    List<Login> logins = IntStream.range(0, 330).mapToObj(user -> login("u" + user, EXIT)).toList();

    assertThat(
            rank(
                Engine.MEMORY,
                RelatedUsers.create().withTop(2).withStrategy(Strategy.SHARDED),
                logins))
        .isEqualTo(lines(Oracle.rank(logins, MatchOptions.create().withTop(2))));
  }

  @Test
  void runsOnHadoopAsShippedAndCountsWhatItLeavesOut() throws Throwable {
    var tmp = new TemporaryPath("crunch.tmp.dir", "hadoop.tmp.dir");
    tmp.create();
    try {
      Configuration conf = tmp.getDefaultConfiguration();
      conf.set("crunch.max.poll.interval", "20");
      var pipeline = new MRPipeline(RelatedUsersTest.class, conf);
      var logins =
          pipeline.create(
              List.of(
                  login("ann", HOME),
                  login("bo", HOME),
                  login("cy", "::1"),
                  login("dee", "paris"),
                  login(" ", HOME)),
              Types.logins());
      Map<String, String> before = conf.getPropsWithPrefix("");

      var rankings = RelatedUsers.create().apply(logins);

      assertThat(conf.getPropsWithPrefix("")).isEqualTo(before);
      rankings.write(To.avroFile(tmp.getPath("out")));
      PipelineResult result = pipeline.done();
      assertThat(result.succeeded()).isTrue();
      assertThat(
              List.<Enum<?>>of(
                  Count.ROWS_READ,
                  Count.USERS,
                  Count.MATCHES,
                  LeftOut.IGNORED_RANGE,
                  LeftOut.NOT_AN_ADDRESS,
                  LeftOut.NO_USER))
          .map(
              counter ->
                  result.getStageResults().stream()
                      .mapToLong(stage -> stage.getCounterValue(counter))
                      .sum())
          .containsExactly(5L, 2L, 2L, 1L, 1L, 1L);
    } finally {
      tmp.delete();
    }
  }

  @Test
  void aMapJoinThatCannotFitNamesAStrategyThatCan() {
    List<Login> logins = new RandomLogs(2).logins(100);
    RelatedUsers mapJoin = RelatedUsers.create().withStrategy(Strategy.MAP);

    assertThatThrownBy(
            () ->
                Engine.MEMORY.run(
                    Map.of(Sizing.TASK_HEAP, "8k"),
                    pipeline -> mapJoin.apply(pipeline.create(logins, Types.logins()))))
        .hasMessageContaining("--join shard-local");
  }

  @Test
  void aGapNeedsTimes() {
    RelatedUsers gapped = RelatedUsers.create().withMaxGap(Duration.ofDays(1));

    assertThatThrownBy(() -> rank(Engine.MEMORY, gapped, List.of(login("ann", HOME))))
        .hasMessageContaining("no time");
  }

  @Test
  void badOptionsFailBeforeAnythingRuns() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RelatedUsers.create().withTop(0))
        .withMessageContaining("top");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RelatedUsers.create().withMaxGap(Duration.ofDays(-1)));
    assertThatIllegalArgumentException().isThrownBy(() -> AddressRules.create().withIpv4Prefix(33));
  }

  private static List<String> rank(Engine engine, RelatedUsers related, List<Login> logins) {
    return lines(
        engine.run(Map.of(), pipeline -> related.apply(pipeline.create(logins, Types.logins()))));
  }
}
