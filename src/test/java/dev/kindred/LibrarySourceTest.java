package dev.kindred;

import static dev.kindred.testing.Records.lines;
import static dev.kindred.testing.Records.match;
import static dev.kindred.testing.Records.ranking;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kindred.address.AddressRules;
import dev.kindred.io.format.FormatOptions;
import dev.kindred.io.log.Cleaning;
import dev.kindred.io.log.ColumnOptions;
import dev.kindred.io.log.LogOptions;
import dev.kindred.io.log.LogOptions.TimeUse;
import dev.kindred.io.log.Logs;
import dev.kindred.model.Count;
import dev.kindred.model.LeftOut;
import dev.kindred.model.Login;
import dev.kindred.model.Ranking;
import dev.kindred.shuffle.task.Sizing;
import dev.kindred.testing.Engine;
import dev.kindred.types.Types;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.crunch.PCollection;
import org.apache.crunch.fn.FilterFns;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What {@code Logs} reads goes into {@code RelatedUsers} as it does in the command. */
final class LibrarySourceTest {
  private static final List<String> ANN_AND_BO =
      lines(List.of(ranking("ann", 1, match("bo", 1, 2)), ranking("bo", 1, match("ann", 1, 2))));
  private static final String ONE_NETWORK =
      "user,ip\nann,2001:db8::1\nbo,2001:db8::1\ncy,2001:db8::2\ndee,::1\n";

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void loginsAreCleanedAndCountedOnce(Engine engine) throws IOException {
    Logs logs = open(ONE_NETWORK, wholeAddresses());

    for (boolean filtered : List.of(false, true)) {
      Engine.Run<Ranking> run =
          engine.runCounting(
              Map.of(),
              pipeline -> {
                PCollection<Login> logins = logs.read(pipeline);
                return RelatedUsers.create()
                    .apply(filtered ? logins.filter(FilterFns.ACCEPT_ALL()) : logins);
              });

      assertThat(lines(run.records())).isEqualTo(ANN_AND_BO);
      assertThat(List.of(run.count(Count.ROWS_READ), run.count(Count.ROWS_USED)))
          .containsExactly(4L, 3L);
    }
  }

  @ParameterizedTest
  @EnumSource
  void rulesThatTheCallerSetsStillApply(Engine engine) throws IOException {
    Logs logs = open(ONE_NETWORK, wholeAddresses());
    RelatedUsers byNetwork =
        RelatedUsers.create()
            .withAddressRules(AddressRules.create().withExcluded(List.of("2001:db8::2")));

    Engine.Run<Ranking> run =
        engine.runCounting(Map.of(), pipeline -> byNetwork.apply(logs.read(pipeline)));

    assertThat(lines(run.records())).isEqualTo(ANN_AND_BO);
    assertThat(
            Stream.<Enum<?>>of(Count.ROWS_READ, Count.ROWS_USED, LeftOut.EXCLUDED).map(run::count))
        .containsExactly(4L, 3L, 1L);
  }

  @ParameterizedTest
  @EnumSource
  void hostNamesFailAsInTheCommand(Engine engine) throws IOException {
    Logs logs = open("user,ip\nann,a.example\nbo,a.example\n", LogOptions.DEFAULT);

    assertThatThrownBy(() -> engine.run(Map.of(), logs::read)).hasMessageContaining("a.example");
    assertThatThrownBy(
            () ->
                engine.run(Map.of(), pipeline -> RelatedUsers.create().apply(logs.read(pipeline))))
        .hasMessageContaining("a.example");
  }

  @ParameterizedTest
  @EnumSource
  void twoBranchesOfOneSourceAreCountedOnce(Engine engine) {
    List<Login> logins =
        List.of(new Login("ann", "192.0.2.1", null), new Login("bo", "192.0.2.1", null));

    Engine.Run<Ranking> run =
        engine.runCounting(
            Map.of(),
            pipeline -> {
              PCollection<Login> all = pipeline.create(logins, Types.logins());
              return RelatedUsers.create()
                  .apply(
                      all.filter(FilterFns.ACCEPT_ALL()).union(all.filter(FilterFns.REJECT_ALL())));
            });

    assertThat(lines(run.records())).isEqualTo(ANN_AND_BO);
    assertThat(run.count(Count.ROWS_READ)).isEqualTo(2);
  }

  @Test
  void theIdsOfAWatchListAreTrimmed() throws IOException {
    Logs logs = open(ONE_NETWORK, wholeAddresses());
    RelatedUsers watching = RelatedUsers.create().withOnlyUsers(List.of(" ann\u00a0"));

    assertThat(lines(Engine.MEMORY.run(Map.of(), pipeline -> watching.apply(logs.read(pipeline)))))
        .isEqualTo(ANN_AND_BO.subList(0, 1));
  }

  @Test
  void oneReadingServesSeveralUsesEvenFromDisk() throws IOException {
    Logs logs = open(ONE_NETWORK, wholeAddresses());

    List<Ranking> twice =
        Engine.MEMORY.run(
            Map.of(Sizing.TASK_HEAP, "50"),
            pipeline -> {
              PCollection<Login> logins = logs.read(pipeline);
              return RelatedUsers.create().apply(logins).union(RelatedUsers.create().apply(logins));
            });

    assertThat(twice).map(Ranking::getUserId).containsExactlyInAnyOrder("ann", "bo", "ann", "bo");
  }

  private Logs open(String csv, LogOptions options) throws IOException {
    Path log = Files.writeString(folder.resolve("in.csv"), csv);
    return Logs.open(List.of(log.toString()), options, new Configuration(false));
  }

  private static LogOptions wholeAddresses() {
    AddressRules rules = AddressRules.create().withIpv6Prefix(128);
    var cleaning = new Cleaning(rules, false, false, List.of(), null, null);
    return new LogOptions(FormatOptions.DEFAULT, ColumnOptions.DEFAULT, cleaning, TimeUse.NONE, 0);
  }
}
