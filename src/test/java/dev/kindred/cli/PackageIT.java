package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kindred.cli.CommandTest.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Installs the package as docs/install.md does, read-only and behind a link, and runs its launcher
 * from a shell with as bare an environment as cron's. {@code -Dkindred.other.java=JAVA_HOME} adds a
 * second JVM.
 */
@Timeout(300)
final class PackageIT {
  private static final String JAVA_HOME = System.getProperty("java.home");

  @TempDir static Path home;
  @TempDir Path folder;

  @BeforeAll
  static void install() throws Exception {
    String script =
        """
        mkdir bin opt && tar -xzf "$1" -C opt && chmod -R a-w opt
        ln -s opt/kindred-* package && ln -s ../package/bin/kindred bin/kindred
        """;
    shell(home, script, System.getProperty("kindred.package")).succeeded();
  }

  @AfterAll
  static void nothingWasWrittenIntoThePackage() throws Exception {
    assertThat(shell(home, "find opt -newer bin").succeeded()).isEmpty();
  }

  static Stream<String> javaHomes() {
    return Stream.of(JAVA_HOME, System.getProperty("kindred.other.java", JAVA_HOME)).distinct();
  }

  @ParameterizedTest
  @MethodSource("javaHomes")
  void theMainJobRunsFromTheClassArchiveWithNoWarning(String javaHome) throws Exception {
    String script =
        """
        export JAVA_HOME=$1
        kindred run ~/package/examples/logins.csv -o résultat --format parquet --quiet
        kindred run ~/package/examples/logins.csv --quiet -Dkindred.in-memory.bytes=0 >on-jobs.tsv
        JAVA_OPTS='-Xmx256m -Xlog:class+load:file=loaded' kindred cat résultat | tee stored.tsv
        cmp stored.tsv on-jobs.tsv
        """;

    Outcome outcome = shell(folder, script, javaHome);

    assertThat(outcome.rows()).hasSize(200).contains("dealz_4u dealz_4u2 4 3");
    assertThat(outcome.err()).isEmpty();
    assertThat(folder.resolve("loaded"))
        .content(UTF_8)
        .contains("dev.kindred.cli.command.CatCommand source: shared objects file");
  }

  @Test
  void itRunsFromAnyPathWithNoCacheAndWithNoLauncher() throws Exception {
    String script =
        """
        cp -RL ~/package 'my tools' && chmod -R u+w 'my tools'
        XDG_CACHE_HOME=/dev/null 'my tools/bin/kindred' --version
        "$JAVA_HOME/bin/java" -jar ~/package/lib/kindred-standalone.jar --version
        """;

    assertThat(shell(folder, script).succeeded()).matches("(kindred \\d\\S*\n){2}");
  }

  @Test
  void aCacheThatIsALinkIsNotTrusted() throws Exception {
    shell(folder, "mkdir other && ln -s other kindred && XDG_CACHE_HOME=$PWD kindred --version")
        .succeeded();

    assertThat(folder.resolve("other")).isEmptyDirectory();
  }

  @Test
  void aMissingJavaOrAnImpossibleHeapIsExplained() throws Exception {
    shell(folder, "JAVA_HOME=$PWD kindred --version").failed("Java was not found", "17");
    shell(folder, "JAVA_OPTS=-Xmx1q kindred --version").wasMisused("JAVA_OPTS has -Xmx1q");
  }

  @Test
  void itHoldsTheJarsCompletionAndLicences() throws IOException {
    for (String file :
        List.of(
            "lib/kindred-job.jar",
            "lib/kindred-hive.jar",
            "completion/kindred.bash",
            "LICENSE",
            "NOTICE",
            "licenses/THIRD-PARTY.txt",
            "licenses/crunch-core-1.0.0/META-INF/NOTICE")) {
      assertThat(home.resolve("package").resolve(file)).isNotEmptyFile();
    }
    assertThat(Files.size(home.resolve("package/lib/kindred-hive.jar"))).isLessThan(5_000_000);
  }

  @Test
  void theDailyJobOfTheManualQueuesWhatIsNewAndForgets() throws Exception {
    String page = Files.readString(home.resolve("package/docs/daily.md"));
    shell(folder, page.split("```(sh)?\n", -1)[1]).succeeded();
    Files.writeString(home.resolve("kindred/bans.csv"), "user_id\nsock\n");

    assertThat(night("sock,1,d1,9", "back,1,d1,2", "mum,1,d2,2", "long-gone,1,d1,200"))
        .containsExactly("sock,back", "sock,mum");
    assertThat(night()).isEmpty();

    Files.writeString(home.resolve("kindred/cleared.csv"), "dad,sock,\n", APPEND);
    Files.writeString(home.resolve("kindred/erased.txt"), "mum\n");
    assertThat(night("again,2,d1,1", "dad,1,d3,1", "mum,1,d2,1")).containsExactly("sock,again");
    assertThat(shell(home, "kindred leads kindred/visits --min-score 0.01").succeeded())
        .contains("dad")
        .doesNotContain("mum", "long-gone");
  }

  /**
   * Runs the daily job on logins of the form "user,host,device,days ago", and returns its queue.
   */
  private static List<String> night(String... logins) throws IOException, InterruptedException {
    var log = new StringBuilder("user_id,ip,device_id,time\n");
    for (String login : logins) {
      String[] cells = login.split(",", -1);
      Instant time = Instant.now().minus(Duration.ofDays(Long.parseLong(cells[3])));
      log.append("%s,192.0.2.%s,%s,%s\n".formatted(cells[0], cells[1], cells[2], time));
    }
    if (logins.length > 0) {
      Files.writeString(home.resolve("kindred/inbox/logins.csv"), log);
    }
    // Queues are named by the second.
    assertThat(shell(home, "sleep 1; kindred/daily")).isEqualTo(new Outcome(0, "", ""));
    String newest = "queues=(kindred/queues/*); tail -n +2 \"${queues[-1]}\" | cut -d, -f1,2";
    return shell(home, newest).succeeded().lines().toList();
  }

  private static Outcome shell(Path directory, String script, String... arguments)
      throws IOException, InterruptedException {
    Path file = Files.writeString(home.resolve("script"), script);
    Path err = home.resolve("err");
    var shell = new ProcessBuilder("bash", "-e", "-o", "pipefail", file.toString());
    shell.command().addAll(List.of(arguments));
    shell.environment().clear();
    shell
        .environment()
        .putAll(
            Map.of(
                "HOME",
                home.toString(),
                "JAVA_HOME",
                JAVA_HOME,
                "PATH",
                home + "/bin:/usr/bin:/bin"));
    Process process = shell.directory(directory.toFile()).redirectError(err.toFile()).start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, Files.readString(err));
  }
}
