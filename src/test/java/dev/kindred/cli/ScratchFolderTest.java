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

  @ParameterizedTest
  @ValueSource(strings = {"", ON_JOBS})
  void scratchAndOutputMayBeOnDifferentMountsOfAViewFs(String runner) throws IOException {
    write("data/in.tsv", FAMILY);
    String site = folder.getFileName().toString(); // Hadoop caches a file system by its name.
    String link = " -Dfs.viewfs.mounttable." + site + ".link.";
    String mounts =
        " -Dfs.defaultFS=viewfs://%s -Dcrunch.tmp.dir=/work -Dhadoop.tmp.dir=~/local"
                .formatted(site)
            + (link + "/data=file://~/data")
            + (link + "/work=file://" + scratch);

    kindred("run /data/in.tsv -o /data/out" + mounts + runner).succeeded();

    assertThat(kindred("cat /data/out" + mounts).rows()).isEqualTo(FAMILY_ROWS);
  }
}
