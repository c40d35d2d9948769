package dev.kindred.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ScratchFolderTest extends CommandTest {
  @ParameterizedTest
  @ValueSource(strings = {"a,b", "a:b", "a;b|c [d]*%41#$x"})
  void jobsAndSpillsWorkInAFolderOfAnyName(String name) throws IOException {
    write("in.tsv", FAMILY);
    Path tmp = Files.createDirectory(folder.resolve(name));
    String run = "run ~/in.tsv '-Dcrunch.tmp.dir=%s' -Dkindred.task.heap=100".formatted(tmp);

    assertThat(kindred(run).rows()).isEqualTo(FAMILY_ROWS);
    assertThat(kindred(run + ON_JOBS).rows()).isEqualTo(FAMILY_ROWS);
    assertThat(tmp).isEmptyDirectory();
  }
}
