package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.explain.CommonKey;
import dev.kindred.explain.KeyUse;
import dev.kindred.explain.Profile;
import dev.kindred.io.fs.Place;
import dev.kindred.io.table.StoredResult;
import dev.kindred.model.Login;
import dev.kindred.model.Match;
import dev.kindred.model.MatchOptions;
import dev.kindred.model.Ranking;
import dev.kindred.query.KeyUsers;
import dev.kindred.query.Presence;
import dev.kindred.query.Queries;
import dev.kindred.testing.LogFiles;
import dev.kindred.testing.Oracle;
import dev.kindred.testing.RandomLogs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    var queries =
        new Queries(StoredResult.open(Place.parse(folder + "/out", new Configuration(false))));
    List<Ranking> expected = Oracle.rank(logins, MatchOptions.create().withTop(60));
    Map<String, Profile> profiles =
        queries.profiles(logins.stream().map(Login::getUserId).toList());

    assertThat(Files.size(folder.resolve("out/_index/by-user-part-00000.avro.index"))).isPositive();
    for (int i = 0; i < expected.size(); i += 7) {
      Ranking ranking = expected.get(i);
      String user = ranking.getUserId();
      assertThat(queries.ranking(user)).contains(ranking);
      assertThat(queries.ranking(user + "?")).isEmpty();
      assertThat(queries.presence(user + "?")).isEqualTo(Presence.ABSENT);
      assertThat(queries.profile(user)).isEqualTo(profiles.get(user));
      for (Match match : ranking.getMatches()) {
        List<CommonKey> common =
            queries.explainer().explain(profiles.get(user), profiles.get(match.getUserId())).keys();
        assertThat(common).hasSize(match.getSharedIps());
        assertThat(common.get(0).key().users()).isEqualTo(match.getRarestIpUsers());
      }
    }
    assertThat(queries.idsStartingWith("u", 40))
        .isEqualTo(
            profiles.keySet().stream()
                .filter(id -> id.startsWith("u"))
                .sorted()
                .limit(40)
                .toList());
  }

  @Test
  void aBusyKeysUsersComeInPagesToSeveralThreads() throws IOException {
    List<String> ids = IntStream.range(0, 30_000).mapToObj("user-%05d"::formatted).toList();
    write("busy.csv", ids.stream().collect(Collectors.joining(",$A\n", "user,ip\n", ",$A\n")));
    kindred("leads ~/busy.csv -o ~/out -Dkindred.shards=3").succeeded();
    var queries =
        new Queries(StoredResult.open(Place.parse(folder + "/out", new Configuration(false))));

    assertThat(IntStream.range(0, 6).parallel().mapToObj(page -> page(queries, page * 5000)))
        .flatMap(KeyUsers::uses)
        .map(KeyUse::user)
        .isEqualTo(ids);
  }

  private static KeyUsers page(Queries queries, int offset) {
    try {
      return queries.usersOfKey("ip", A, offset, 5000).orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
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
            IP                 users  ann                                       -bob
            2001:db8:0:1::/64      2  1 login (33%), 2026-01-02                 1 login (50%), 2026-06-01  not counted: further apart than --max-gap
            203.0.113.7            3  2 logins (67%), 2026-01-01 to 2026-01-10  1 login (50%), 2026-01-12

            ann in all, 2026-01-01 to 2026-01-10: 3 logins on 2 IPs.
            -bob in all, 2026-01-12 to 2026-06-01: 2 logins on 2 IPs.
            """);
    assertThat(
            json(kindred("why ~/out ann cy --json").succeeded()).at("/other/first_time").asText())
        .isEqualTo("2026-01-03T00:00:00Z");
    assertThat(kindred("why ~/out ann cy").err()).contains("kept it among their 10 most used");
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
  @ValueSource(strings = {"show ~/out dee", "why ~/out ann dee", "show ~/out --ip " + B})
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
  void reasonsNeedEvidence() {
    kindred("run ~/in.csv -o ~/out").succeeded();

    kindred("why ~/out ann cy").failed("--evidence");
    kindred("show ~/out --ip " + A).failed("--evidence");
  }
}
