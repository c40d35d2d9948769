package dev.kindred.bench;

import dev.kindred.RelatedUsers;
import dev.kindred.model.Login;
import dev.kindred.types.Types;
import org.apache.crunch.PCollection;
import org.apache.crunch.Pipeline;
import org.apache.crunch.impl.mem.MemPipeline;
import org.apache.crunch.impl.mr.MRPipeline;
import org.apache.crunch.io.From;
import org.apache.crunch.io.To;

/** A program such as a user of the library writes: {@code RUNNER LOGINS.avro OUT}. */
public final class LibraryCaller {
  /** The kinds of Crunch pipeline. */
  enum Runner {
    MAPREDUCE,
    MEMORY
  }

  private LibraryCaller() {}

  public static void main(String[] args) {
    Pipeline pipeline =
        switch (Runner.valueOf(args[0])) {
          case MAPREDUCE -> new MRPipeline(LibraryCaller.class);
          case MEMORY -> MemPipeline.getInstance();
        };
    PCollection<Login> logins = pipeline.read(From.avroFile(args[1], Types.logins()));
    RelatedUsers.create().apply(logins).write(To.avroFile(args[2]));
    System.exit(pipeline.done().succeeded() ? 0 : 1);
  }
}
