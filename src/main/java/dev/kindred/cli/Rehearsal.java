package dev.kindred.cli;

import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Session;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.xerial.snappy.OSInfo;

/**
 * Prepares a quick start, for {@code bin/archive-classes}. It runs the commands on the examples, so
 * that the JVM can list the classes to archive. It also unpacks Snappy's native library, which
 * every run would otherwise do.
 */
public final class Rehearsal {
  /** Every command but {@code explore}, which does not end, and {@code completion}. */
  private static final String COMMANDS =
      """
      --version
      run $IN/logins.csv --exclude private
      run $IN/logins.csv --evidence -o $OUT/result
      run $IN/logins.csv -o $OUT/spilled -Dkindred.threads=2 -Dkindred.task.heap=8k
      run $IN/logins.csv --format parquet -o $OUT/parquet
      visits $IN/logins.csv --buckets 2 -o $OUT/visits
      run $OUT/visits --rank jaccard -o $OUT/result.jsonl
      run $OUT/result.jsonl --key-column candidates
      leads $IN/marketplace.csv -o $OUT/leads
      leads $IN/marketplace.csv --banned $IN/bans.csv -o $OUT/leads.csv
      leads $OUT/leads --known $OUT/leads.csv
      plan $IN/logins.csv
      cat $OUT/parquet
      show $OUT/result dealz_4u
      show $OUT/result --ip 203.0.113.0/24
      why $OUT/result dealz_4u dealz_4u2 --json
      rings $OUT/result
      report $OUT/result -o $OUT/report.html
      """;

  private Rehearsal() {}

  /** Takes the folder of examples, a folder to work in, and the folder for the library. */
  public static void main(String[] args) throws IOException, ClassNotFoundException {
    Noise.muteAll();
    Class.forName(Standalone.class.getName()); // The one class that these runs skip.
    for (List<String> command : commands(args[0], args[1])) {
      var session = new Session(new Configuration(false), Console.ofProcess(), true);
      int status = Kindred.execute(session, command.toArray(String[]::new));
      if (status != 0) {
        System.exit(status);
      }
    }
    unpackSnappy(Path.of(args[2]));
    System.exit(0);
  }

  static List<List<String>> commands(String examples, String work) {
    return COMMANDS
        .lines()
        .map(
            line ->
                Stream.of(line.split(" "))
                    .map(word -> word.replace("$OUT", work).replace("$IN", examples))
                    .toList())
        .toList();
  }

  private static void unpackSnappy(Path folder) throws IOException {
    String name = System.mapLibraryName("snappyjava");
    String resource = "native/%s/%s".formatted(OSInfo.getNativeLibFolderPathForCurrentOS(), name);
    Path copy = folder.resolve(name).toAbsolutePath();
    try (InputStream library = OSInfo.class.getResourceAsStream(resource)) {
      if (library != null) {
        Files.copy(library, copy);
        System.load(copy.toString());
      }
    } catch (UnsatisfiedLinkError e) {
      Files.delete(copy); // The disk is mounted noexec, as many home folders are.
    }
  }
}
