package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/**
 * A rehearsal that fails or skips a command only makes Kindred slower, which nobody would report.
 */
final class RehearsalTest extends CommandTest {
  @Test
  void everyCommandIsRehearsedAndSucceeds() {
    Set<String> skipped = new HashSet<>(Kindred.allCommands().getSubcommands().keySet());
    for (List<String> command : Rehearsal.commands("examples", "~")) {
      kindred(String.join(" ", command)).succeeded();
      skipped.remove(command.get(0));
    }

    assertThat(skipped).containsExactlyInAnyOrder("explore", "completion");
  }
}
