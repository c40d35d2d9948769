package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.model.Login;
import dev.kindred.model.Visit;
import dev.kindred.testing.LogFiles;
import dev.kindred.testing.Oracle;
import dev.kindred.testing.RandomLogs;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.hive.common.util.Murmur3;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class VisitsTableTest extends CommandTest {
  private final List<Login> logins = new RandomLogs(5).logins(60);

  @BeforeEach
  void writeTwoDays() throws IOException {
    int half = logins.size() / 2;
    LogFiles.CSV.write(logins.subList(0, half), Files.createDirectory(folder.resolve("day1")));
    LogFiles.PARQUET.write(
        logins.subList(half, logins.size()), Files.createDirectory(folder.resolve("day2")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ON_JOBS + " -Dkindred.task.heap=4k"})
  void everyBucketIsThereSortedWithTheIpsThatHiveExpects(String runner) throws IOException {
    kindred("visits ~/day1 ~/day2 -o ~/t --buckets 100" + runner).succeeded();

    List<Visit> all = new ArrayList<>();
    for (int bucket = 0; bucket < 100; bucket++) {
      List<Visit> visits = new ArrayList<>();
      try (var file =
          new DataFileReader<>(
              folder.resolve("t/%06d_0".formatted(bucket)).toFile(),
              new SpecificDatumReader<>(Visit.class))) {
        file.forEach(visits::add);
      }
      assertThat(visits).map(Visit::getIp).isSortedAccordingTo(Oracle.BY_BYTES);
      for (Visit visit : visits) {
        assertThat(
                (Murmur3.hash32(visit.getIp().getBytes(StandardCharsets.UTF_8)) & Integer.MAX_VALUE)
                    % 100)
            .isEqualTo(bucket);
      }
      all.addAll(visits);
    }
    assertThat(all)
        .containsExactlyInAnyOrderElementsOf(
            logins.stream().map(this::visitOf).distinct().toList());
    assertThat(read("t/_hive.sql"))
        .contains("CLUSTERED BY (ip) SORTED BY (ip) INTO 100 BUCKETS", "'bucketing_version' = '2'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--frequent-ips 2 --max-gap 3d",
        "--frequent-ips all --max-ip-users 9",
        "--frequent-ips all --rank adamic-adar" + ON_JOBS,
        "--frequent-ips all --join bucket --max-gap 9d" + ON_JOBS
      })
  void aTableGivesTheResultOfTheLogsThatMadeIt(String options) {
    kindred("visits ~/day1 -o ~/t1 --buckets 4").succeeded();
    kindred("visits ~/t1 ~/day2 -o ~/t2 --buckets 3").succeeded();

    Outcome fromLogs = kindred("run ~/day1 ~/day2 " + options);
    Outcome fromTable = kindred("run ~/t2 " + options);

    assertThat(fromTable.rows()).isNotEmpty().isEqualTo(fromLogs.rows());
    assertThat(fromTable.err().lines().skip(1))
        .containsExactlyElementsOf(fromLogs.err().lines().skip(1).toList());
    assertThat(kindred("run ~/t1 ~/day2 " + options).rows()).isEqualTo(fromLogs.rows());
  }

  @Test
  void aTableIsAWholeFolder() throws IOException {
    write("in.tsv", FAMILY);

    kindred("visits ~/in.tsv -o ~/t.csv").wasMisused("t.csv", "folder");
    kindred("visits ~/in.tsv -o ~/t --buckets 1").succeeded();
    kindred("run ~/t/000000_0").failed("only a part", "Name the folder");
  }

  @Test
  void aTableThatLosesNoVisitIsJoinedAsItLies() {
    kindred("visits ~/day1 -o ~/t").succeeded();

    assertThat(kindred("plan ~/t --frequent-ips all --join bucket").succeeded())
        .containsPattern("Stage 1.*\n  map: .*read, clean and pack logins.*merge-join bucket");
  }

  @Test
  void cleaningThatATableCannotHonourIsAnError() {
    kindred("visits ~/day1 -o ~/t --ipv4-prefix 24").succeeded();

    assertThat(kindred("run ~/t").rows()).isEqualTo(kindred("run ~/day1 --ipv4-prefix 24").rows());
    assertThat(kindred("run ~/t ~/day2 --ipv4-prefix 24").rows())
        .isEqualTo(kindred("run ~/day1 ~/day2 --ipv4-prefix 24").rows());
    kindred("run ~/t --ipv4-prefix 32").failed("was made with --ipv4-prefix 24");
    kindred("run ~/t --since 2026-01-05").failed("was made without --since");
    kindred("run ~/t ~/day2").failed("was made with --ipv4-prefix 24");
  }

  @Test
  void aSourceIsNeverCountedTwice() throws IOException {
    kindred("visits ~/day1 -o ~/t1").succeeded();
    kindred("visits ~/t1 ~/day2 -o ~/t2").succeeded();
    String log = read("day1/logins.csv");
    write("copy.csv", log);

    kindred("visits ~/t2 ~/day1 -o ~/t3").failed("logins.csv is in", "twice");
    kindred("run ~/t2 ~/copy.csv").failed("copy.csv is in");
    kindred("run ~/t1 ~/t2").failed("both hold");
    write("day1/logins.csv", log + "ann,$A,2026-05-01\n");
    kindred("run ~/t2 ~/day1").failed("logins.csv is in");
    write(
        "day1/logins.csv",
        "user_id,ip,time\nann,$A,2026-05-01\n"); // Rotated: the name is all that is the same.
    kindred("visits ~/t2 ~/day1 -o ~/t3").succeeded();
  }

  @Test
  void aLogThatGrewAndWasRotatedIsNotCountedTwice() throws IOException {
    write("auth.log", "user,ip\nann,$A\n");
    kindred("visits ~/auth.log -o ~/t").succeeded();
    write("auth.log.1", "user,ip\nann,$A\nbob,$A\n");

    kindred("run ~/t ~/auth.log.1").failed("auth.log.1 is in", "twice");
  }

  @Test
  void twoQuietDaysAreNotTheSameLog() throws IOException {
    write("quiet1.csv", "user,ip\n");
    write("quiet2.csv", "user,ip\n");
    kindred("visits ~/quiet1.csv -o ~/t").succeeded();

    assertThat(kindred("run ~/t ~/quiet2.csv").rows()).isEmpty();
  }

  @Test
  void aTableOfIdsDoesNotMixWithALogOfNames() throws IOException {
    write("names.csv", "username,ip\nann,$A\n");
    kindred("visits ~/day1 -o ~/t1").succeeded();
    kindred("visits ~/t1 -o ~/t2").succeeded();

    kindred("run ~/t2 ~/names.csv").failed("t2 would give ids", "names.csv names");
  }

  private Visit visitOf(Login one) {
    var times =
        logins.stream()
            .filter(
                login ->
                    login.getUserId().equals(one.getUserId()) && login.getIp().equals(one.getIp()))
            .mapToLong(Login::getTime)
            .summaryStatistics();
    return new Visit(
        one.getIp(), one.getUserId(), times.getCount(), times.getMin(), times.getMax());
  }
}
