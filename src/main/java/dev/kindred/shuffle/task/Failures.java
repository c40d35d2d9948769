package dev.kindred.shuffle.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kindred.model.KindredException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Carries a task's message to the user. MapReduce itself tells a client only that a job failed. */
public final class Failures {
  /** Names the folder in which tasks leave their messages, a file each. Unset, they leave none. */
  public static final String FOLDER = "kindred.failures.dir";

  private Failures() {}

  /** Runs some of a task's work, and leaves the message behind if that fails. */
  public static void reporting(Configuration conf, Runnable work) {
    try {
      work.run();
    } catch (KindredException e) {
      throw record(conf, e);
    }
  }

  /** Leaves the message behind, and returns the failure to be thrown. */
  public static KindredException record(Configuration conf, KindredException failure) {
    String folder = conf.getRaw(FOLDER);
    if (folder != null) {
      var file = new Path(folder, UUID.randomUUID().toString());
      try (OutputStream out = file.getFileSystem(conf).create(file)) {
        out.write(String.valueOf(failure.getMessage()).getBytes(UTF_8));
      } catch (IOException e) {
        failure.addSuppressed(e);
      }
    }
    return failure;
  }
}
