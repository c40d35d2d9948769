package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.io.fs.Place;
import dev.kindred.io.table.Evidence;
import dev.kindred.io.table.StoredResult;
import dev.kindred.model.Login;
import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.testing.LogFiles;
import dev.kindred.testing.Oracle;
import dev.kindred.testing.RandomLogs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class LookupTest extends CommandTest {
  @BeforeEach
  void writeLog() throws IOException {
    write(
        "in.csv",
        """
        user,ip,time
        ann,$A,2026-01-01
        ann,$A,2026-01-10
        ann,2001:db8:0:1::a,2026-01-02
        -Bob,$A,2026-01-12
        -Bob,2001:db8:0:1::b,2026-06-01
        cy,$A,2026-01-03
        dee,$B,2026-01-03
        """);
  }

  /** The result has many blocks in each part, so the indexes are put to use. */
  @ParameterizedTest
  @ValueSource(strings = {"avro", "parquet", "hive"})
  void everyLookUpAgreesWithTheOracle(String format) throws IOException {
    List<Login> logins = new RandomLogs(7).logins(700);
    Path log = LogFiles.CSV.write(logins, folder);
    kindred(
            "run %s -o ~/out --top 60 --evidence -Dkindred.shards=2 --format %s"
                .formatted(log, format))
        .succeeded();
    StoredResult result = StoredResult.open(Place.parse(folder + "/out", new Configuration(false)));
    List<Ranking> expected = Oracle.rank(logins, MatchOptions.create().withTop(60));
    Evidence evidence = result.evidence().orElseThrow();
    var uses = evidence.usesOf(expected.stream().map(Ranking::getUserId).toList());

    assertThat(Files.size(folder.resolve("out/_index/by-user-part-00000.avro.index"))).isPositive();
    for (int i = 0; i < expected.size(); i += 7) {
      Ranking ranking = expected.get(i);
      assertThat(result.ranking(ranking.getUserId())).contains(ranking);
      assertThat(result.ranking(ranking.getUserId() + "?")).isEmpty();
      assertThat(evidence.usesOf(List.of(ranking.getUserId())).get(ranking.getUserId()))
          .isEqualTo(uses.get(ranking.getUserId()));
      for (Match match : ranking.getMatches()) {
        List<Evidence.Common> common =
            evidence.common(ranking.getUserId(), match.getUserId(), uses);
        assertThat(common).hasSize(match.getSharedIps());
        assertThat(common.get(0).one().ipUsers()).isEqualTo(match.getRarestIpUsers());
      }
    }
  }

  @Test
  void showSaysWhatTheCutHidAndGivesTheRarestIp() {
    kindred("run ~/in.csv -o ~/out --evidence --top 1").succeeded();

    assertThat(kindred("show ~/out ann").succeeded())
        .isEqualTo(
            """
            ann has 2 matches. --top kept 1 and hid 1.

            user  shared IPs  users on rarest IP  rarest IP
            -Bob           2                   2  2001:db8:0:1::/64
            """);
    assertThat(kindred("show ~/out --json -- -Bob").succeeded())
        .isEqualTo(
            "{\"user_id\":\"-Bob\",\"candidates\":2,\"matches\":[{\"user_id\":\"ann\",\"shared_ips\":2,\"rarest_ip_users\":2}]}\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"shard-local", "reduce"})
  void whyGivesEachSideAndMarksWhatMissedTheGap(String join) throws IOException {
    kindred("run ~/in.csv -o ~/out --evidence --max-gap 2d --fold-case --join " + join).succeeded();

    assertThat(kindred("why ~/out -- ANN -Bob").succeeded())
        .isEqualTo(
            """
            IP                 users  ann                                 -bob
            2001:db8:0:1::/64      2  1 login, 2026-01-02                 1 login, 2026-06-01  not counted: further apart than --max-gap
            203.0.113.7            3  2 logins, 2026-01-01 to 2026-01-10  1 login, 2026-01-12
            """);
    assertThat(
            json(kindred("why ~/out ann cy --json").succeeded()).at("/other/first_time").asText())
        .isEqualTo("2026-01-03T00:00:00Z");
  }

  @Test
  void showIpTakesAnAddressOrARangeAndSaysWhatItCovers() {
    kindred("run ~/in.csv -o ~/out --evidence -Dkindred.shards=3").succeeded();

    Outcome address = kindred("show ~/out --ip 2001:db8:0:1::ffff");

    assertThat(address.succeeded().lines())
        .hasSize(3)
        .last()
        .asString()
        .contains("2001:db8:0:1::/64", "ann");
    assertThat(address.err()).contains("only shared IPs");
    assertThat(kindred("show ~/out --ip 0.0.0.0/0").succeeded())
        .contains("cy")
        .doesNotContain("dee", "2001");
    kindred("show ~/out --ip nowhere").wasMisused("--ip");
  }

  @Test
  void showIpTakesAKeyWhereThereAreNoAddresses() {
    kindred("run ~/in.csv -o ~/out --evidence --key-column time").succeeded();

    assertThat(kindred("show ~/out --ip 2026-01-03").succeeded())
        .contains("cy", "dee")
        .doesNotContain("ann");
  }

  @ParameterizedTest
  @ValueSource(strings = {"show ~/out dee", "why ~/out ann nobody", "show ~/out --ip " + B})
  void anEmptyAnswerSaysWhatItCanMean(String command) {
    kindred("run ~/in.csv -o ~/out --evidence --max-gap 99d").succeeded();

    Outcome lookUp = kindred(command);

    assertThat(lookUp.succeeded()).isEmpty();
    assertThat(lookUp.err()).contains("That can mean").doesNotContain("--frequent-ips");
    assertThat(lookUp.err().contains("--max-gap")).isEqualTo(command.equals("show ~/out dee"));
  }

  @Test
  void anEmptyAnswerNamesACutThatWasMade() throws IOException {
    write("cut.csv", "user,ips\nann,$A $A $B\nbob,$B\n");
    kindred("run ~/cut.csv -o ~/out --evidence --frequent-ips 1").succeeded();

    assertThat(kindred("why ~/out ann bob").err()).contains("--frequent-ips 1 cut it");
  }

  @Test
  void ringsKnowsWhichMatchesWereStored() throws IOException {
    write("family.tsv", FAMILY);
    kindred("run ~/family.tsv -o ~/strong --min-shared 3").succeeded();
    kindred("run ~/family.tsv -o ~/watched --only-users " + write("ids", "ann")).succeeded();

    assertThat(kindred("rings ~/strong").err())
        .contains("No stored match")
        .doesNotContain("--min-shared");
    assertThat(kindred("rings ~/watched").err()).contains("only the matches of --only-users");
  }

  @Test
  void reasonsNeedEvidence() {
    kindred("run ~/in.csv -o ~/out").succeeded();

    kindred("why ~/out ann cy").failed("--evidence");
    kindred("show ~/out --ip " + A).failed("--evidence");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ON_JOBS})
  void ringsWarnsWhenOneSwallowsMostUsers(String runner) throws IOException {
    write(
        "exits.csv",
        "user,ips\nx,192.0.2.1 192.0.2.2\ny,192.0.2.1 192.0.2.2\n"
            + IntStream.range(0, 12)
                .mapToObj("u%d,$A $B\n"::formatted)
                .collect(Collectors.joining()));
    kindred("run ~/exits.csv -o ~/out").succeeded();

    Outcome all = kindred("rings ~/out" + runner);

    assertThat(all.succeeded())
        .containsSubsequence("12     1.00  u0 and u1, 2 IPs", "and 4 more", "2     1.00  x and y");
    assertThat(all.err()).contains("--min-shared 3", "--max-ip-users");
    assertThat(
            json(kindred("rings ~/out --json --max-ip-users 5" + runner).succeeded()).get("users"))
        .isEqualTo(json("[\"x\",\"y\"]"));
    assertThat(kindred("rings ~/out --min-shared 3" + runner).err()).contains("No stored match");
  }
}
