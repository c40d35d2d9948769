package dev.kindred.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every command shares: {@code --config}, {@code --quiet} and completion. */
final class CommonOptionsTest extends CommandTest {
  @BeforeEach
  void writeALog() throws IOException {
    write("in.tsv", FAMILY);
  }

  @Test
  void aFileGivesOptionsAndTheCommandLineWins() throws IOException {
    write("job", "\ufeffmin-shared = 2 \r\n# A comment.\r\ntop: 1\r\n");

    assertThat(kindred("run ~/in.tsv --config ~/job").rows())
        .containsExactly("ann bob 2 2", "bob ann 2 2");
    assertThat(kindred("--config=~/job run --min-shared 1 -- ~/in.tsv").rows())
        .containsExactly("ann bob 2 2", "bob ann 2 2", "cy ann 1 3");
  }

  @Test
  void anOptionThatRepeatsKeepsEveryLine() throws IOException {
    write("job", "exclude=$A\nexclude=$B\n");

    assertThat(kindred("run ~/in.tsv --config ~/job").rows()).isEmpty();
    assertThat(kindred("run ~/in.tsv --config ~/job --exclude " + B).rows()).isEqualTo(ANN_AND_BOB);
  }

  @Test
  void aFileSetsFlagsHadoopPropertiesAndRequiredOptions() throws IOException {
    write("job", "output=%s/t\nbuckets=2\nquiet=true\noverwrite=false\n".formatted(folder));
    write("hadoop", "D=kindred.shards=3\nD=crunch.tmp.dir=%s/in.tsv\n".formatted(folder));

    assertThat(kindred("visits ~/in.tsv --config ~/job")).isEqualTo(new Outcome(0, "", ""));
    kindred("visits ~/in.tsv --config ~/job").failed("--overwrite");
    kindred("run ~/t --config ~/hadoop").failed("in.tsv", "folder");
  }

  @Test
  void anotherCommandsOptionIsSkippedButAMistakeIsNot() throws IOException {
    write("job", "buckets=2\n");
    write("mistyped", "min-shraed=2\n");
    write("wrong", "top=many\n");

    assertThat(kindred("run ~/in.tsv --config ~/job").rows()).isEqualTo(FAMILY_ROWS);
    kindred("run ~/in.tsv --config ~/mistyped").wasMisused("mistyped", "'min-shraed'");
    kindred("run ~/in.tsv --config ~/wrong").wasMisused("--top", "many", folder + "/wrong");
    kindred("run ~/in.tsv --config ~/absent").failed("absent", "--config");
  }

  @Test
  void quietKeepsResultsAndErrors() {
    terminal = true;
    Outcome outcome = kindred("run ~/in.tsv --quiet" + ON_JOBS);

    assertThat(outcome.succeeded()).contains("ann");
    assertThat(outcome.err()).isEmpty();
    kindred("run ~/absent.csv --quiet").failed("absent.csv");
    kindred("run ~/in.tsv --quiet --top 0").wasMisused("top");
  }

  @Test
  void bashCompletesCommandsOptionsAndValues() throws Exception {
    write("completion", kindred("completion").succeeded());

    assertThat(complete("vis")).isEqualTo("visits");
    assertThat(complete("run --freq")).isEqualTo("--frequent-ips");
    assertThat(complete("run --rank jac")).isEqualTo("jaccard");
  }

  private String complete(String line) throws Exception {
    String script =
        """
        source completion
        COMP_LINE="kindred $1"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_kindred; echo "${COMPREPLY[@]}"
        """;
    Process bash =
        new ProcessBuilder("bash", "-c", script, "bash", line).directory(folder.toFile()).start();
    return bash.inputReader(UTF_8).readLine();
  }
}
