package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a real process shows: signals, pipes, locks, and a disk that takes no more. */
@Timeout(120)
final class ProcessTest extends CommandTest {
  /** It would shuffle 400 million links, so it is still at work whenever a test stops it. */
  private static final String SLOW_RUN = "run huge-exit.csv -o out --overwrite --join reduce";

  @BeforeEach
  void storeAnEarlierResult() throws IOException {
    writeExit("exit.csv", 1000);
    writeExit("huge-exit.csv", 20_000);
    write("family.tsv", FAMILY);
    kindred("run ~/family.tsv -o ~/out").succeeded();
  }

  /** The delays fall while the job is submitted, while its tasks start, and while they write. */
  @ParameterizedTest
  @ValueSource(ints = {0, 40, 150, 600})
  void aStoppedRunLeavesNothingAndKeepsTheEarlierResult(int delayMillis) throws Exception {
    Process run = startAndAwaitAJob();
    Thread.sleep(delayMillis);

    run.destroy(); // The JVM takes this signal as it does Ctrl-C's.

    assertThat(run.waitFor()).isNotZero();
    assertThat(kindred("cat ~/out").rows()).isEqualTo(FAMILY_ROWS);
  }

  @Test
  void aKilledRunsPrivateFilesAreClearedByTheNext() throws Exception {
    startAndAwaitAJob().destroyForcibly().waitFor();

    try (Stream<Path> left = Files.list(scratch)) {
      assertThat(Stream.concat(left, Stream.of(folder.resolve(".out.kindred-new"))))
          .hasSize(2)
          .allSatisfy(
              it ->
                  assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(it)))
                      .isEqualTo("rwx------"));
    }
    assertThat(kindred("cat ~/out").rows()).isEqualTo(FAMILY_ROWS);
    kindred("run ~/family.tsv -o ~/out --overwrite").succeeded();
    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder("exit.csv", "huge-exit.csv", "family.tsv", "out");
  }

  @Test
  void aSecondRunLeavesTheFirstsOutputAndScratchAlone() throws Exception {
    Process first = startAndAwaitAJob();
    try {
      kindred("run ~/family.tsv -o ~/out --overwrite").failed("Another run is writing");
      kindred("run ~/family.tsv").succeeded();

      assertThat(hasBegunAJob()).isTrue();
    } finally {
      first.destroy();
      first.waitFor();
    }
  }

  @Test
  void aClosedPipeIsNoError() throws Exception {
    Process run = start("", "run exit.csv");

    assertThat(run.inputReader(UTF_8).readLine()).startsWith("user_id");
    run.getInputStream().close();

    assertThat(new String(run.getErrorStream().readAllBytes(), UTF_8)).isEmpty();
    assertThat(run.waitFor()).isZero();
  }

  @Test
  void aFullDiskSaysSoAndKeepsTheEarlierResult() throws Exception {
    for (String runner : List.of("", ON_JOBS)) {
      Process run =
          start("ulimit -f 2000;", "run exit.csv -o out --overwrite --format hive" + runner);

      assertThat(new String(run.getErrorStream().readAllBytes(), UTF_8))
          .contains("No space is left")
          .hasLineCount(1);
      assertThat(run.waitFor()).isEqualTo(Kindred.FAILURE);
      assertThat(kindred("cat ~/out").rows()).isEqualTo(FAMILY_ROWS);
    }
  }

  @Test
  void moreCoresNeedNoMoreHeap() throws Exception {
    writeExit("crowd.csv", 1_500_000);

    Process run =
        start(jvm("-Xmx400m -XX:ActiveProcessorCount=64"), "run crowd.csv --top 1 -o big");

    assertThat(new String(run.getErrorStream().readAllBytes(), UTF_8))
        .contains("1,500,000 matches");
    assertThat(run.waitFor()).isZero();
  }

  @Test
  void aFileThatExpandsFarBeyondTheHeapIsRead() throws Exception {
    try (var out =
        new PrintStream(
            new BufferedOutputStream(
                new ZstdOutputStream(Files.newOutputStream(folder.resolve("long.csv.zst")))),
            false,
            UTF_8)) {
      out.print("user,ip\n");
      for (int row = 0; row < 600_000; row++) {
        out.print(
            "u".repeat(240) + row + ",198.51." + row / 2 % 250 + "." + row / 500 % 250 + "\n");
      }
    }

    Process run = start(jvm("-Xmx96m"), "run long.csv.zst --top 1 -o big");

    assertThat(new String(run.getErrorStream().readAllBytes(), UTF_8)).contains("600,000 matches");
    assertThat(run.waitFor()).isZero();
  }

  private static String jvm(String options) {
    return "export JAVA_TOOL_OPTIONS='" + options + " -XX:+UseSerialGC';";
  }

  private void writeExit(String name, int users) throws IOException {
    write(
        name,
        "user,ip\n"
            + IntStream.range(0, users)
                .mapToObj("u%d,$A\n"::formatted)
                .collect(Collectors.joining()));
  }

  private Process startAndAwaitAJob() throws IOException, InterruptedException {
    Process run = start("", SLOW_RUN);
    while (!hasBegunAJob()) {
      assertThat(run.isAlive()).isTrue();
      Thread.sleep(10);
    }
    return run;
  }

  private boolean hasBegunAJob() throws IOException {
    try (Stream<Path> runs = Files.list(scratch)) {
      return runs.anyMatch(run -> Files.exists(run.resolve("shuffle")));
    }
  }

  private Process start(String shellPrefix, String arguments) throws IOException {
    List<String> command = new ArrayList<>(List.of("sh", "-c", shellPrefix + " exec \"$@\"", "sh"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(
        List.of("-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Djava.io.tmpdir=" + scratch));
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), Standalone.class.getName()));
    command.addAll(List.of(arguments.split(" ", -1)));
    return new ProcessBuilder(command).directory(folder.toFile()).start();
  }
}
