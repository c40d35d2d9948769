package dev.kindred;

import static dev.kindred.testing.Records.lines;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.model.Strategy;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.testing.Engine;
import dev.kindred.testing.Oracle;
import dev.kindred.testing.RandomLogs;
import dev.kindred.types.Types;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.crunch.CreateOptions;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pipeline;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every strategy equals the brute force, on MemPipeline's threads and on Hadoop's own shuffle, with
 * random kinds of key, options and sizes.
 */
final class OraclePropertyTest {
  static Stream<Arguments> cases() {
    Stream<Arguments> classic =
        Stream.of(Strategy.SHARDED, Strategy.REDUCE, Strategy.MAP, Strategy.BUCKET)
            .flatMap(
                strategy ->
                    Stream.concat(
                        seeds(Engine.MEMORY, strategy, 18, 60),
                        seeds(Engine.LOCAL_MAPREDUCE, strategy, 4, 60)));
    return Stream.of(
            seeds(Engine.MEMORY, Strategy.SHARD_LOCAL, 100, 40),
            seeds(Engine.MEMORY, Strategy.SHARD_LOCAL, 50, 360), // Enough users for hot lists.
            seeds(Engine.LOCAL_MAPREDUCE, Strategy.SHARD_LOCAL, 10, 300),
            classic)
        .flatMap(cases -> cases);
  }

  @ParameterizedTest
  @MethodSource("cases")
  void equalsTheOracle(Engine engine, Strategy strategy, int users, long seed) {
    var random = new RandomLogs(seed);
    Map<String, List<Login>> logins = random.loginsByKind(users);
    MatchOptions options = random.optionsOrAffinity(logins);
    Map<String, String> settings = new HashMap<>();
    settings.put(Sizing.SHARDS, random.oneOf("1", "2", "7"));
    settings.put(Sizing.THREADS, random.oneOf("1", "2", "64"));
    settings.put("mapreduce.job.reduces", random.oneOf("1", "3"));
    if (strategy != Strategy.MAP) { // A tiny heap makes every step spill, and work in passes.
      settings.put(Sizing.TASK_HEAP, random.oneOf("64m", "64m", users * 200 + "", users * 60 + ""));
    }
    CreateOptions splits = CreateOptions.parallelism(random.oneOf(1, 3));
    RelatedUsers related = RelatedUsers.create().withOptions(options).withStrategy(strategy);

    List<Ranking> rankings =
        engine.run(settings, pipeline -> related.apply(create(pipeline, logins, splits)));

    assertThat(lines(rankings)).isEqualTo(lines(Oracle.rank(logins, options)));
  }

  private static Map<String, PCollection<Login>> create(
      Pipeline pipeline, Map<String, List<Login>> byKind, CreateOptions splits) {
    Map<String, PCollection<Login>> collections = new HashMap<>();
    byKind.forEach(
        (kind, its) -> collections.put(kind, pipeline.create(its, Types.logins(), splits)));
    return collections;
  }

  private static Stream<Arguments> seeds(Engine engine, Strategy strategy, int count, int users) {
    long first = 1000L * (users + engine.ordinal() + 2L * strategy.ordinal());
    return IntStream.range(0, count).mapToObj(i -> arguments(engine, strategy, users, first + i));
  }
}
