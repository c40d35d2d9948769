package dev.kindred.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.TypeConversionException;

/** Another program that does Kindred's default job. */
interface Peer {
  static Peer named(String name) {
    for (Peer peer : List.of(new PolarsPeer(), SqlPeer.DUCKDB, SqlPeer.SPARK, SqlPeer.HIVE)) {
      if (peer.title().equalsIgnoreCase(name)) {
        return peer;
      }
    }
    throw new TypeConversionException("there is no peer '%s'".formatted(name));
  }

  String title();

  /** Returns the job on a workload. Whatever the peer needs first is built now, off the clock. */
  Job job(Workload workload) throws IOException;

  Totals totals(Path result) throws IOException;
}
