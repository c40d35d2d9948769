package dev.kindred.bench;

import dev.kindred.RelatedUsers;
import dev.kindred.io.log.LogOptions;
import dev.kindred.io.log.Logs;
import java.io.IOException;
import java.util.List;
import org.apache.crunch.Pipeline;
import org.apache.crunch.impl.mem.MemPipeline;
import org.apache.crunch.impl.mr.MRPipeline;
import org.apache.crunch.io.To;

/** A program such as a user of the library writes: {@code RUNNER LOG OUT}. */
public final class LibraryCaller {
  /** The kinds of Crunch pipeline. */
  enum Runner {
    MAPREDUCE,
    MEMORY
  }

  private LibraryCaller() {}

  public static void main(String[] args) throws IOException {
    Pipeline pipeline =
        switch (Runner.valueOf(args[0])) {
          case MAPREDUCE -> new MRPipeline(LibraryCaller.class);
          case MEMORY -> MemPipeline.getInstance();
        };
    Logs logs = Logs.open(List.of(args[1]), LogOptions.DEFAULT, pipeline.getConfiguration());
    RelatedUsers.create().apply(logs.read(pipeline)).write(To.avroFile(args[2]));
    System.exit(pipeline.done().succeeded() ? 0 : 1);
  }
}
