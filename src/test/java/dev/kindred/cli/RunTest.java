package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.kindred.io.fs.Place;
import dev.kindred.io.table.StoredResult;
import dev.kindred.model.Login;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.testing.Engine;
import dev.kindred.testing.LogFiles;
import dev.kindred.testing.Oracle;
import dev.kindred.testing.RandomLogs;
import dev.kindred.testing.Records;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

final class RunTest extends CommandTest {
  /**
   * Each format goes through jobs with its own random options, splits, shards and output format.
   */
  @ParameterizedTest
  @EnumSource
  void fromFileToStoredResultEqualsTheOracle(LogFiles form) throws IOException {
    var random = new RandomLogs(form.ordinal());
    List<Login> logins = random.logins(200);
    MatchOptions options = random.options(logins);
    Path log = form.write(logins, folder);
    String line =
        "run %s -o ~/out --frequent-ips %d --max-ip-users %d --min-shared %d --top %d --rank %s --format %s -Dkindred.split.bytes=%s -Dkindred.shards=%d"
            .formatted(
                log,
                options.frequentIps(),
                options.maxIpUsers(),
                options.minShared(),
                options.top(),
                options.rank(),
                random.oneOf("avro", "parquet", "hive"),
                random.oneOf("30k", "1m"),
                random.oneOf(1, 5));
    line += options.maxGap().map(gap -> " --max-gap %dh".formatted(gap.toHours())).orElse("");
    if (options.onlyUsers().isPresent()) {
      line += " --only-users " + write("watch.txt", String.join("\n", options.onlyUsers().get()));
    }

    kindred(line + ON_JOBS).succeeded();

    StoredResult result = StoredResult.open(Place.parse(folder + "/out", new Configuration(false)));
    List<Ranking> stored =
        random
            .oneOf(Engine.values())
            .run(
                Map.of(),
                pipeline -> {
                  try {
                    return result.read(pipeline);
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                });
    assertThat(Records.lines(stored)).isEqualTo(Records.lines(Oracle.rank(logins, options)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"auto", "shard-local", "sharded", "reduce", "map", "bucket"})
  void everyStrategyGivesTheSameRowsAndTheSameSummary(String join) throws IOException {
    write("in.tsv", FAMILY);
    write("none.csv", "user,ip\n");

    Outcome run = kindred("run ~/in.tsv --join " + join + ON_JOBS);

    assertThat(run.rows()).isEqualTo(FAMILY_ROWS);
    assertThat(run.err()).isEqualTo(kindred("run ~/in.tsv").err());
    assertThat(kindred("run ~/none.csv --join " + join + ON_JOBS).rows()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "mapreduce.map.output.compress=true",
        "mapreduce.task.io.sort.factor=2 -Dmapreduce.job.reduces=5"
      })
  void aUsersOwnShuffleSettingsGiveTheSameRows(String setting) throws IOException {
    write("in.tsv", FAMILY);

    assertThat(kindred("run ~/in.tsv -D" + setting + ON_JOBS).rows()).isEqualTo(FAMILY_ROWS);
  }

  @Test
  void aTieForTheLastFrequentIpGoesToTheFirstByText() throws IOException {
    write("in.csv", "user,ip\nann,192.0.2.9\nann,192.0.2.10\nbob,192.0.2.10\ncy,192.0.2.9\n");

    assertThat(kindred("run ~/in.csv --frequent-ips 1").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aCountThatOutgrowsItsPackedByteStaysRight() throws IOException {
    write(
        "in.csv",
        "user,ip\n" + "ann,$B\n".repeat(199) + "ann,$A\n".repeat(200) + "bob,$A\ncy,$B\n");

    assertThat(kindred("run ~/in.csv --frequent-ips 1").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void theSummaryAccountsForEveryRow() throws IOException {
    write(
        "in.csv",
        """
        user,ip,status,app,time
        ann,"$A,$B,junk",ok,web,2026-01-02
        bob,$A,ok,web,2026-01-02
        cy,$A,FAILED,web,2026-01-02
        dee,$A,ok,admin,2026-01-02
        eve,$A,ok,web,2025-01-02
        ,$A,ok,web,2026-01-02
        fay,,ok,web,2026-01-02
        gus,paris,ok,web,2026-01-02
        hal,::1,ok,web,2026-01-02
        ida,10.0.0.1,ok,web,2026-01-02
        too,many,cells,in,this,row
        """);

    kindred(
            "run ~/in.csv -o ~/out --where app!=admin --since 2026-01-01 --exclude private --max-bad-rows 1")
        .succeeded();

    JsonNode summary = summary("out");
    assertThat(
            List.of(
                "format_version",
                "rows_read",
                "rows_used",
                "logins_used",
                "list_entries_left_out",
                "users",
                "ips",
                "matches"))
        .map(field -> summary.get(field).asInt())
        .containsExactly(1, 11, 2, 3, 1, 2, 2, 2);
    assertThat(summary.get("rows_left_out").properties())
        .allSatisfy(
            reason ->
                assertThat(reason.getValue().get("rows").asInt())
                    .isEqualTo(reason.getKey().matches("not_a_login|excluded_user") ? 0 : 1));
    assertThat(summary.at("/rows_left_out/not_an_address/examples/0").asText()).isEqualTo("paris");
    assertThat(summary.at("/rows_left_out/malformed/examples/0").asText())
        .contains("in.csv, line 12");
    assertThat(summary.get("outcomes"))
        .isEqualTo(
            json(
                "[{\"value\":\"status=ok\",\"rows\":8,\"kept\":true},{\"value\":\"status=FAILED\",\"rows\":1,\"kept\":false}]"));
    assertThat(summary.at("/busiest_ips/0/ip").asText()).isEqualTo(A);
  }

  @Test
  void saysWhatWasCutAndWarnsOfAProxy() throws IOException {
    write(
        "in.csv",
        "user,ip\nu0,$A\nu0,$B\n"
            + IntStream.range(0, 100)
                .mapToObj("u%d,$A\n"::formatted)
                .collect(Collectors.joining()));

    assertThat(kindred("run ~/in.csv --top 2 --frequent-ips 1").err())
        .contains(
            "--frequent-ips 1 cut 1 less used IP of 1 user.",
            "--top 2 cut the matches of 100 users.",
            "looks like a proxy",
            "--exclude " + A);
    assertThat(kindred("run ~/in.csv --max-ip-users 99").err())
        .contains("--max-ip-users 99 dropped 1 crowded IP.");
  }

  @Test
  void aWatchListIsCleanedAsIdsAreAndItsStrangersAreReported() throws IOException {
    write("in.tsv", FAMILY);
    write("watch.txt", "\ufeff CY \r\n\r\ndee\r\nnobody\r\n");

    Outcome run = kindred("run ~/in.tsv --only-users ~/watch.txt --fold-case");

    assertThat(run.rows()).containsExactly("cy ann 1 3", "cy bob 1 3");
    assertThat(run.err()).contains("The input lacks 1 of the listed users: nobody.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--top 0", "--frequent-ips many", "--rank best", "--max-gap 3w", "--ipv4-prefix 33",
            "--exclude nowhere", "--since yesterday",
        "--where app", "--encoding klingon", "--pattern (", "--time-format bb", "--evidence",
            "--format parquet", "--delimiter ab",
        "--key-column c --exclude private", "--max-bad-rows -1", "--frobnicate"
      })
  void aWrongOptionIsNamed(String option) throws IOException {
    write("in.tsv", FAMILY);

    kindred("run ~/in.tsv " + option).wasMisused(option.split(" ", -1)[0]);
  }

  @Test
  void helpTeachesAndVersionNames() {
    assertThat(kindred("--help").succeeded()).contains("run", "report", "kindred run logins.csv");
    assertThat(kindred("run --help").succeeded()).contains("--frequent-ips", "Examples:");
    assertThat(kindred("--version").succeeded()).startsWith("kindred ");
    kindred("").wasMisused("Commands:");
  }
}
