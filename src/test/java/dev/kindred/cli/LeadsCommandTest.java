package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code leads}, and the look-ups on what it stores. */
final class LeadsCommandTest extends CommandTest {
  private static final List<String> ALL = List.of("back sock", "back mum", "mum sock");

  @BeforeEach
  void writeLog() throws IOException {
    write(
        "in.csv",
        """
        user_id,ip,device_id,time
        sock,$A,d1,2026-01-05
        mum,$A,d2,2026-01-02
        back,$A,d1,2026-02-03
        loner,$B,d3,2026-02-04
        """);
    write("bans.csv", "user_id,banned_at\nsock,2026-02-01\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ON_JOBS})
  void listsEachPairOnceByScoreAndThenByIds(String runner) {
    assertThat(
            kindred("leads ~/in.csv" + runner).succeeded().replaceAll("(\\.\\d{3})\\d+\t", "$1\t"))
        .isEqualTo(
            """
            user_id\tother_id\tscore\tfirst_seen\treasons
            back\tsock\t0.853\t2026-01-05T00:00:00Z\tdevice_id d1 (2 users); ip 203.0.113.7 (3 users)
            back\tmum\t0.353\t2026-01-02T00:00:00Z\tip 203.0.113.7 (3 users)
            mum\tsock\t0.353\t2026-01-05T00:00:00Z\tip 203.0.113.7 (3 users)
            """);
  }

  @Test
  void aTerminalGetsATableAndHearsOfOlderAccounts() {
    terminal = true;

    Outcome leads = kindred("leads ~/in.csv --banned ~/bans.csv");

    assertThat(leads.succeeded())
        .isEqualTo(
            """
            score  banned  other  other first seen  reasons
             0.85  sock    back   2026-02-03        device_id d1 (2 users); ip 203.0.113.7 (3 users)
            """);
    assertThat(leads.err()).contains("Left out 1 pair whose other account is older than the ban");
  }

  @Test
  void aBanWithNoTimeLeadsToEveryAccountThatIsNotBanned() throws IOException {
    write("bans.txt", "sock\nback\nnobody\n");

    assertThat(pairs("~/in.csv --banned ~/bans.txt")).containsExactly("back mum", "sock mum");
  }

  @Test
  void anAccountWithNoTimeIsKeptAndCounted() throws IOException {
    write("untimed.csv", "user_id,ip\nsock,$A\nback,$A\n");

    Outcome leads = kindred("leads ~/untimed.csv --banned ~/bans.csv");

    assertThat(leads.succeeded()).contains("sock\tback\t0.5\t\t");
    assertThat(leads.err()).contains("In 1 lead the other account has no login time");
  }

  @Test
  void aTimeThatCannotBeReadNeverMakesAnAccountLookNew() throws IOException {
    write("odd.csv", "user_id,ip,device_id,time\nback,$A,d1,last winter\n");
    String arguments = "~/in.csv ~/odd.csv --banned ~/bans.csv";

    kindred("leads " + arguments).failed("1 time that could not be read", "--time-format");
    assertThat(pairs(arguments + " --max-bad-rows 1")).containsExactly("sock back");
  }

  @Test
  void optionsChangeWhatIsListed() {
    assertThat(pairs("~/in.csv --min-score 0.5")).containsExactly("back sock");
    assertThat(pairs("~/in.csv --weight ip=0.5")).containsExactly("back sock");
    assertThat(pairs("~/in.csv --limit 2")).isEqualTo(ALL.subList(0, 2));
    assertThat(kindred("leads ~/in.csv --limit 2").err()).contains("3 leads", "hid the weakest 1");
    kindred("leads ~/in.csv --weight card=2").wasMisused("--weight", "ip, device_id");
    kindred("leads ~/in.csv --min-score NaN").wasMisused("--min-score");
    kindred("run ~/in.csv --min-score 0.5").wasMisused("--rank affinity");
  }

  @ParameterizedTest
  @ValueSource(strings = {"q.tsv", "q.csv", "q.jsonl"})
  void anEarlierFileMakesItsPairsKnownAndIsNeverReplacedByItsOwnRun(String file)
      throws IOException {
    write("odd.csv", "user_id,ip\n=1+1,$A\n\"a,\"\"b\",$A\n");
    kindred("leads ~/odd.csv -o ~/" + file).succeeded();
    write("new.csv", "user_id,ip\ncy,$B\ndee,$B\n");

    assertThat(pairs("~/odd.csv ~/new.csv --known ~/" + file)).containsExactly("cy dee");
    kindred("leads ~/new.csv --overwrite --known ~/%s -o ~/%s".formatted(file, file)).failed(file);
    kindred("leads ~/new.csv --overwrite -o ~/" + file).succeeded();
  }

  @Test
  void csvIsForASpreadsheetAndJsonForAProgram() throws IOException {
    write("odd.csv", "user_id,ip\n=1+1,$A\nbob,$A\n");
    kindred("leads ~/odd.csv -o ~/q.csv").succeeded();
    kindred("leads ~/odd.csv -o ~/q.jsonl").succeeded();

    assertThat(read("q.csv"))
        .isEqualTo(
            "\ufeffuser_id,other_id,score,first_seen,reasons\n'=1+1,bob,0.5,,ip 203.0.113.7 (2 users)\n");
    assertThat(read("q.jsonl"))
        .isEqualTo(
            "{\"user_id\":\"=1+1\",\"other_id\":\"bob\",\"score\":0.5,\"first_seen\":null,\"reasons\":\"ip 203.0.113.7 (2 users)\"}\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"avro", "parquet", "hive"})
  void aStoredResultGivesWhatTheLogsGive(String format) throws IOException {
    kindred("leads ~/in.csv --banned ~/bans.csv -o ~/out --format " + format).succeeded();

    for (String options : List.of("", " --banned ~/bans.csv")) {
      assertThat(kindred("leads ~/out" + options).succeeded())
          .isEqualTo(kindred("leads ~/in.csv" + options).succeeded());
    }
    assertThat(pairs("~/out --exclude-users " + write("erase", "mum")))
        .containsExactly("back sock");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " --min-shared 2 --weight ip=3", " --max-gap 15d --frequent-ips 4"})
  void aStoredResultGivesTheWeakLeadsOfBansThatComeLater(String options) throws IOException {
    var random = new Random(1);
    var log = new StringBuilder("user_id,ip,device_id,time\n");
    for (int row = 0; row < 3000; row++) {
      log.append(
          "u%d,11.0.0.%d,d%d,2026-01-%02d\n"
              .formatted(
                  random.nextInt(600),
                  (int) Math.pow(200, random.nextDouble()),
                  random.nextInt(900),
                  1 + random.nextInt(28)));
    }
    write("world.csv", log.toString());
    write("bans.csv", "user_id,banned_at\nu1,2026-01-03\nu2,\nu3,\nu4,\nu5,\nu6,\n");
    kindred("leads ~/world.csv -o ~/out" + options).succeeded();

    for (String score : List.of("", " --min-score 0.15", " --min-score 0")) {
      assertThat(kindred("leads ~/out --banned ~/bans.csv" + score).succeeded())
          .containsPattern("\t0\\.[01]\\d+\t")
          .isEqualTo(
              kindred("leads ~/world.csv --banned ~/bans.csv" + options + score).succeeded());
    }
  }

  @Test
  void aFolderOfEarlierQueuesTakesTheNextOneButNoListIsReplaced() throws IOException {
    write("queues/cleared.csv", "user_id,other_id\nmum,sock\n");

    kindred("leads ~/in.csv --known ~/queues -o ~/queues/1.csv --limit 1").succeeded();

    assertThat(pairs("~/in.csv --known ~/queues")).containsExactly("back mum");
    for (String list : List.of("--known ~/queues", "--banned ~/queues/1.csv")) {
      kindred("leads ~/in.csv -o ~/queues/1.csv --overwrite " + list).failed("input");
    }
  }

  @Test
  void aStoredResultTakesTheUserColumnOfABanList() throws IOException {
    write("bans.csv", "handle_x,banned_at\nsock,2026-02-01\n");
    kindred("leads ~/in.csv -o ~/out").succeeded();

    assertThat(pairs("~/out --banned ~/bans.csv --user-column handle_x"))
        .containsExactly("sock back");
  }

  @Test
  void aUserWithOnlyWeakLinksIsNotSaidToShareNothing() {
    kindred("leads ~/in.csv -o ~/out --min-score 0.5").succeeded();

    assertThat(kindred("show ~/out mum").err())
        .contains("--keys lists its 1 shared key")
        .doesNotContain("shares no");
    assertThat(kindred("show ~/out loner").err()).contains("it shares no key");
  }

  @Test
  void aStoredResultSaysWhatItCannotGive() throws IOException {
    kindred("leads ~/in.csv -o ~/out").succeeded();
    kindred("run ~/in.csv -o ~/plain").succeeded();

    assertThat(kindred("leads ~/out --banned " + write("ids", "sock\nSock")).err())
        .contains("out lacks 1 id of --banned", "older accounts are leads too");
    kindred("leads ~/out --min-score 0.1").failed("no lead below 0.25");
    kindred("leads ~/out --weight ip=2").wasMisused("--weight", "logs");
    kindred("leads ~/out --since 2026-01-01").wasMisused("--since", "logs");
    kindred("leads ~/out -o ~/again").wasMisused("stored result already");
    kindred("leads ~/plain").failed("no affinities");
  }

  @ParameterizedTest
  @ValueSource(strings = {"~/proxied.csv", "~/out"})
  void keysThatCanIdentifyNobodyAreTheFirstThingSaid(String input) throws IOException {
    write(
        "proxied.csv",
        IntStream.range(0, 300)
            .mapToObj(user -> "u%d,10.0.0.%d\n".formatted(user, 1 + user % 3))
            .collect(Collectors.joining("", "user,ip\n", "")));
    kindred("leads ~/proxied.csv -o ~/out").succeeded();

    assertThat(kindred("leads " + input).err().lines()).first().asString().contains("identify");
  }

  @Test
  void aCutRankingLosesNoLeadSilently() {
    kindred("leads ~/in.csv --top 1 -o ~/out").succeeded();

    assertThat(pairs("~/out")).containsExactly("back sock", "back mum");
    assertThat(kindred("leads ~/out").err()).contains("Leads may be missing", "--top 1");
  }

  @Test
  void byDefaultNoRankingIsCut() throws IOException {
    write(
        "farm.csv",
        IntStream.range(0, 1003)
            .mapToObj("u%d,$A\n"::formatted)
            .collect(Collectors.joining("", "user,ip\n", "")));

    assertThat(pairs("~/farm.csv --min-score 0.01 --limit all --banned " + write("ids", "u7")))
        .hasSize(1002);
  }

  @Test
  void whyAddsUpTheAffinityAndGivesEachSidesTotals() throws IOException {
    write("more.csv", "user_id,ip,device_id,time\nsock,192.0.2.9,,2026-01-09\n");
    kindred("leads ~/in.csv ~/more.csv -o ~/out").succeeded();

    assertThat(kindred("why ~/out sock back").succeeded())
        .isEqualTo(
            """
            sock and back have an affinity of 0.79.

            key             users  adds  sock                        back
            device_id d1        2  0.50  1 login (100%), 2026-01-05  1 login (100%), 2026-02-03
            ip 203.0.113.7      3  0.29  1 login (50%), 2026-01-05   1 login (100%), 2026-02-03

            sock in all, 2026-01-05 to 2026-01-09: 2 logins on 2 IPs; 1 login on 1 device_id.
            back in all, 2026-02-03: 1 login on 1 IP; 1 login on 1 device_id.
            """);
    assertThat(kindred("why ~/out sock back --json").succeeded())
        .startsWith(
            "{\"kind\":\"device_id\",\"key\":\"d1\",\"users\":2,\"counts\":true,\"adds\":0.5,");
  }

  @Test
  void showListsKeysOfAnyKindAndTellsAMistypedIdFromALoner() {
    kindred("leads ~/in.csv -o ~/out").succeeded();

    assertThat(kindred("show ~/out back --keys").succeeded())
        .containsSubsequence("device_id d1", "ip " + A)
        .doesNotContain("d2");
    assertThat(kindred("show ~/out --key d1").succeeded())
        .contains("back", "sock")
        .doesNotContain("mum", "IP");
    assertThat(kindred("show ~/out loner").err()).contains("is a user", "--min-score 0.25");
    assertThat(kindred("show ~/out Lonre").err()).contains("No user", "Similar ids: loner");
    assertThat(kindred("why ~/out sock bakc").err()).contains("No user", "'bakc'");
  }

  @Test
  void ringsFollowAffinities() {
    kindred("leads ~/in.csv -o ~/out").succeeded();

    assertThat(kindred("rings ~/out").succeeded())
        .contains("back and sock, affinity 0.85  back, mum, sock");
    assertThat(kindred("rings ~/out --min-score 0.5" + ON_JOBS).succeeded()).doesNotContain("mum");
  }

  private List<String> pairs(String arguments) {
    return kindred("leads " + arguments)
        .succeeded()
        .lines()
        .skip(1)
        .map(line -> String.join(" ", List.of(line.split("\t", -1)).subList(0, 2)))
        .toList();
  }
}
