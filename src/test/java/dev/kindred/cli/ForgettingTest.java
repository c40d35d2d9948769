package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.model.Visit;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.specific.SpecificDatumReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A visits table that is kept for ever: it grows in place, expires, and erases. */
@Timeout(300)
final class ForgettingTest extends CommandTest {
  private static final LocalDate FIRST_DAY = LocalDate.of(2026, 1, 1);
  private static final int DAYS_KEPT = 7;
  private static final int BUCKETS = 2;

  /** What the table should hold, by user and IP. */
  private final Map<List<String>, Visit> model = new HashMap<>();

  @Test
  void forThirtyDaysTheTableEqualsItsModelAndLevelsOff() throws Exception {
    var random = new Random(30);
    List<Long> sizes = new ArrayList<>();
    for (int day = 0; day < 30; day++) {
      LocalDate expiry = FIRST_DAY.plusDays(day - DAYS_KEPT);
      String erased = day % 4 == 3 ? user(day, random) : "nobody-at-all";
      write("erase.txt", erased);
      String command =
          "visits %s~/day%d.csv --expire %s --exclude-users ~/erase.txt -o ~/t --overwrite --buckets %d"
              .formatted(day == 0 ? "" : "~/t ", day, expiry, BUCKETS);
      if (day == 12) {
        killWhileItHoldsTheTable();
      } else if (day == 20) { // As a run leaves it that is killed between its two renames.
        Files.move(folder.resolve("t"), folder.resolve(".t.kindred-old"));
      }
      writeLogAndAddItToTheModel(day, random);
      model
          .values()
          .removeIf(v -> v.getLastTime() < millis(expiry) || v.getUserId().equals(erased));

      kindred(command).succeeded();

      assertThat(visits()).containsExactlyInAnyOrderElementsOf(model.values());
      assertThat(read("t/_summary.json")).doesNotContain(erased);
      assertThat(summary("t").get("sources")).hasSize(Math.min(day, DAYS_KEPT) + 1);
      sizes.add(Stream.of(folder.resolve("t").toFile().listFiles()).mapToLong(File::length).sum());
    }
    assertThat(sizes.get(29)).isLessThan(sizes.get(15) * 11 / 10);
    kindred("visits ~/t ~/day2.csv -o ~/t --overwrite").failed("day2.csv is as old", "twice");
    assertThat(visits()).containsExactlyInAnyOrderElementsOf(model.values());
  }

  @Test
  void anExcludedRangeStaysForgotten() throws IOException {
    write("1.csv", "user,ip\nann,$A\nann,$B\ncy,$B\n");
    write("2.csv", "user,ip\nbob,$A\nbob,$B\ndee,$B\n");
    kindred("visits ~/1.csv -o ~/t --ipv4-prefix 24 --exclude 203.0.113.0 --buckets 3").succeeded();

    kindred("run ~/t --exclude " + B).failed("narrower than the prefix");
    assertThat(kindred("run ~/t --frequent-ips all --exclude 198.51.0.0/16").rows()).isEmpty();
    kindred("visits ~/t --exclude 198.51.100.0/24 -o ~/t --overwrite").succeeded();

    assertThat(summary("t").get("parts").asInt()).isEqualTo(3);
    assertThat(kindred("run ~/t ~/2.csv --ipv4-prefix 24").rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aTableKeepsItsKindsForLaterLogs() throws IOException {
    write("1.csv", "user,ip,device_id,card_hash\nann,$A,k1,k2\n");
    write("2.csv", "user,Card Hash,hwid,ip\nbob,k2,k1,$A\ncy,k1,k1,$B\n");
    kindred("visits ~/1.csv --all-keys -o ~/t --buckets 2").succeeded();
    kindred("visits ~/t ~/2.csv -o ~/t --overwrite").succeeded();

    assertThat(kindred("run ~/t").rows()).containsExactly("ann bob 2 2", "bob ann 2 2");
    kindred("run ~/t --key-column device_id")
        .failed("was made with IPs and --key-column device_id");
  }

  @Test
  void aLogMustHaveAKeyOfTheTablesKinds() throws IOException {
    write("1.csv", "user,badge\nann,k1\n");
    write("2.csv", "user,ip,badge\nbob,$A,k1\ncy,$A,k2\n");
    write("3.csv", "user,ip\ndee,$A\n");
    kindred("visits ~/1.csv --key-column badge -o ~/t --buckets 2").succeeded();

    assertThat(kindred("run ~/t ~/2.csv").rows()).isEqualTo(ANN_AND_BOB);
    kindred("run ~/t ~/3.csv").failed("3.csv has no column 'badge'");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 500, 30_000})
  void aLogIsKnownAgainAfterItGrewAndWasCompressed(int rows) throws IOException {
    String log =
        IntStream.range(0, rows)
            .mapToObj("u%d,192.0.2.1\n"::formatted)
            .collect(Collectors.joining("", "user,ip\n", ""));
    write("app.log", log);
    kindred("visits ~/app.log -o ~/t --buckets 2").succeeded();
    write("archive/monday.gz", gzip(log));
    write("app.log.1.gz", gzip(log + "late,192.0.2.1\n"));
    write("app.log", "user,ip\nnext,192.0.2.1\n");

    kindred("visits ~/t ~/archive -o ~/t --overwrite").failed("monday.gz is in", "twice");
    kindred("visits ~/t ~/app.log.1.gz -o ~/t --overwrite").failed("app.log.1.gz is in", "twice");
    kindred("visits ~/t ~/app.log -o ~/t --overwrite").succeeded();
  }

  @Test
  void timesMustParseOnlyWhereTheyAreNeeded() throws IOException {
    write("in.csv", "user,ip,time\nann,$A,Mär 02\nbob,$A,2026-03-02\n");

    assertThat(kindred("visits ~/in.csv -o ~/t --buckets 2").err())
        .contains("Could not read 1 time,");
    assertThat(kindred("run ~/t").rows()).isEqualTo(ANN_AND_BOB);
    kindred("visits ~/t --expire 90d -o ~/t --overwrite").failed("no time", "--expire");
    kindred("visits ~/in.csv --expire 90d -o ~/u").failed("'Mär 02' is not a time");
  }

  @Test
  void aSpanIsATimeBeforeNow() throws IOException {
    LocalDate today = LocalDate.now(ZoneOffset.UTC);
    write(
        "in.csv",
        "user,ip,time\nold,$A,%s\nann,$A,%s\nbob,$A,%s\nnew,$A,%s\n"
            .formatted(today.minusDays(92), today.minusDays(88), today.minusDays(5), today));

    assertThat(kindred("run ~/in.csv --since 90d --until 3d").rows()).isEqualTo(ANN_AND_BOB);
  }

  /** Users come and go, and each has a few addresses. */
  private static String user(int day, Random random) {
    return "user-%03d".formatted(3 * day + random.nextInt(20));
  }

  private void writeLogAndAddItToTheModel(int day, Random random) throws IOException {
    var log = new StringBuilder("user,ip,time\n");
    for (int i = 0; i < 100; i++) {
      String user = user(day, random);
      String ip = "192.0.2." + random.nextInt(4);
      long time = millis(FIRST_DAY.plusDays(day)) + random.nextInt(86_400_000);
      log.append("%s,%s,%d\n".formatted(user, ip, time));
      Visit visit =
          model.computeIfAbsent(List.of(user, ip), unused -> new Visit(ip, user, 0L, time, time));
      visit.setLogins(visit.getLogins() + 1);
      visit.setFirstTime(Math.min(visit.getFirstTime(), time));
      visit.setLastTime(Math.max(visit.getLastTime(), time));
    }
    write("day%d.csv".formatted(day), log.toString());
  }

  /** Starts a run that replaces the table, and kills it while it waits for the rest of its log. */
  private void killWhileItHoldsTheTable() throws IOException, InterruptedException {
    Process run =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "-Djava.io.tmpdir=" + scratch,
                "-cp",
                System.getProperty("java.class.path"),
                Standalone.class.getName(),
                "visits",
                folder + "/t",
                "-",
                "-o",
                folder + "/t",
                "--overwrite")
            .start();
    try {
      // More than a pipe holds, so this returns only once the run is reading.
      run.getOutputStream()
          .write("user,ip\n".concat("lost,192.0.2.1\n".repeat(100_000)).getBytes(UTF_8));
      kindred("visits ~/t -o ~/t --overwrite").failed("Another run is writing");
    } finally {
      run.destroyForcibly().waitFor();
    }
    assertThat(visits()).containsExactlyInAnyOrderElementsOf(model.values());
  }

  private List<Visit> visits() throws IOException {
    List<Visit> visits = new ArrayList<>();
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      File file = folder.resolve("t/%06d_0".formatted(bucket)).toFile();
      try (var records = new DataFileReader<>(file, new SpecificDatumReader<>(Visit.class))) {
        records.forEach(visits::add);
      }
    }
    return visits;
  }

  private static long millis(LocalDate day) {
    return day.atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli();
  }

  private static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
