package dev.kindred.io.fs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class PlaceTest {
  private final Configuration conf = new Configuration(false);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {"%s/link/../a", "file:%s/link/../a", "%s/link/../sub/../a", "%s/link/.././a"})
  void goingUpFromALinkLeadsWhereItDoesForOtherPrograms(String path) throws IOException {
    Files.createSymbolicLink(
        folder.resolve("link"), Files.createDirectories(folder.resolve("real/sub")));

    assertThat(Place.parse(path.formatted(folder), conf).local())
        .isEqualTo(folder.toRealPath().resolve("real/a"));
  }

  @Test
  void aFileMovesBetweenTheMountsOfViewfs() throws IOException {
    for (String mount : List.of("tmp", "data")) {
      conf.set(
          "fs.viewfs.mounttable.places.link./" + mount,
          Files.createDirectory(folder.resolve(mount)).toUri().toString());
    }
    Files.writeString(folder.resolve("tmp/a"), "text");

    Place.parse("viewfs://places/tmp/a", conf)
        .moveTo(Place.parse("viewfs://places/data/out/a", conf));

    assertThat(folder.resolve("data/out/a")).hasContent("text");
    assertThat(folder.resolve("tmp/a")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "rwx------,rw-r--r--",
    "rwxr-x---,rw-r-----",
    "rwxr-xr-x,rw-------",
    "rwxrwx---,rw-rw----"
  })
  void aFolderThatIsReplacedKeepsItsModes(String folderMode, String fileMode) throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    setMode(Files.createFile(out.resolve("old")), fileMode);
    setMode(out, folderMode);

    replace(out, "evidence/new", StagedOutput.SUCCESS);

    assertThat(mode(out)).isEqualTo(folderMode);
    assertThat(mode(out.resolve("evidence"))).isEqualTo(folderMode);
    assertThat(mode(out.resolve("evidence/new"))).isEqualTo(fileMode);
  }

  @Test
  void aFileThatIsReplacedKeepsItsMode() throws IOException {
    Path out = Files.createFile(folder.resolve("out"));
    setMode(out, "rw-------");

    replace(out, ".");

    assertThat(mode(out)).isEqualTo("rw-------");
  }

  @Test
  void aFolderThatIsReplacedKeepsItsGroup() throws IOException {
    Path out = Files.createDirectory(folder.resolve("out"));
    setMode(out, "rwxr-x---");
    int team = (int) Files.getAttribute(out, "unix:gid") + 1;
    try {
      Files.setAttribute(out, "unix:gid", team);
    } catch (FileSystemException notAMember) {
      abort("This user may not give a folder to another group.");
    }

    replace(out, "new", StagedOutput.SUCCESS);

    assertThat(Files.getAttribute(out, "unix:gid")).isEqualTo(team);
    assertThat(Files.getAttribute(out.resolve("new"), "unix:gid")).isEqualTo(team);
    assertThat(mode(out.resolve("new"))).isEqualTo("rw-r-----");
  }

  private void replace(Path out, String... files) throws IOException {
    try (StagedOutput output =
        StagedOutput.begin(Place.parse(out.toString(), conf), existing -> {})) {
      for (String file : files) {
        output.draft().child(file).write("new");
      }
      output.commit();
    }
  }

  private static void setMode(Path path, String mode) throws IOException {
    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
  }

  private static String mode(Path path) throws IOException {
    return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
  }
}
