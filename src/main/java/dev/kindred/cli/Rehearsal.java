package dev.kindred.cli;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.xerial.snappy.OSInfo;

/**
 * Prepares a quick start for {@code bin/kindred}. It runs each command once, so that the JVM can
 * list the classes to archive, and unpacks Snappy's native library, which every run would
 * otherwise.
 */
public final class Rehearsal {
  private Rehearsal() {}

  /** Takes the example log, a folder to work in, and the folder for the library. */
  public static void main(String[] args) throws IOException {
    Noise.muteAll();
    String log = args[0];
    String out = args[1] + "/out";
    String onJobs = "-Dkindred.in-memory.bytes=0";
    List<List<String>> commands =
        List.of(
            List.of("--version"),
            List.of("run", log, "--exclude", "private"),
            List.of("run", log, onJobs, "--evidence", "-o", out),
            List.of("run", log, "--format", "parquet", "-o", out + "-parquet"),
            List.of("visits", log, "--buckets", "2", "-o", out + "-visits"),
            List.of("run", out + "-visits", "--rank", "jaccard", "-o", out + ".jsonl"),
            List.of("run", out + ".jsonl", "--key-column", "candidates"),
            List.of("plan", log),
            List.of("cat", out + "-parquet"),
            List.of("show", out, "dealz_4u"),
            List.of("show", out, "--ip", "203.0.113.0/24"),
            List.of("why", out, "dealz_4u", "dealz_4u2", "--json"),
            List.of("rings", out),
            List.of("report", out, "-o", out + ".html"));
    for (List<String> command : commands) {
      var session = new Session(new Configuration(false), Console.ofProcess(), true);
      int status = Kindred.execute(session, command.toArray(String[]::new));
      if (status != 0) {
        System.exit(status);
      }
    }
    unpackSnappy(Path.of(args[2]));
    System.exit(0);
  }

  private static void unpackSnappy(Path folder) throws IOException {
    String name = System.mapLibraryName("snappyjava");
    String resource = "native/%s/%s".formatted(OSInfo.getNativeLibFolderPathForCurrentOS(), name);
    try (InputStream library = OSInfo.class.getResourceAsStream(resource)) {
      if (library != null) {
        Files.copy(library, folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
      }
    }
  }
}
