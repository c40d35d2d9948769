package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The sessions in the docs are what the commands print. */
final class DocsTest extends CommandTest {
  private static final Pattern SESSION =
      Pattern.compile("^\\$ bin/kindred (.*)\n((?:[^$`].*\n|\n)*)", Pattern.MULTILINE);
  private static final String PROGRESS = "\r\033\\[K(Stage [^\r]*)?";
  private static final String CUT = "…";

  @ParameterizedTest
  @ValueSource(strings = {"README.md", "docs/investigation.md"})
  void eachCommandPrintsWhatThePageShows(String page) throws IOException {
    List<MatchResult> commands =
        SESSION.matcher(Files.readString(Path.of(page))).results().toList();

    assertThat(commands).isNotEmpty();
    terminal = true;
    for (MatchResult command : commands) {
      Outcome outcome = kindred(command.group(1).replaceAll(" (out|report\\.html)\\b", " ~/$1"));
      List<String> printed =
          (outcome.succeeded() + outcome.err().replaceAll(PROGRESS, ""))
              .replace(folder + "/", "")
              .lines()
              .toList();
      List<String> shown = command.group(2).lines().toList();

      if (shown.contains(CUT)) {
        assertThat(printed)
            .containsSubsequence(shown.stream().filter(it -> !it.equals(CUT)).toList());
      } else {
        assertThat(printed).as(command.group(1)).isEqualTo(shown);
      }
    }
  }
}
