package dev.kindred.cli;

import dev.kindred.cli.session.Console;
import dev.kindred.cli.session.Session;
import java.io.PrintStream;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The entry point of {@code hadoop jar}. It runs with the cluster's configuration, untuned. */
public final class KindredTool extends Configured implements Tool {
  public static void main(String[] args) throws Exception {
    System.exit(ToolRunner.run(new KindredTool(), args));
  }

  @Override
  public int run(String[] args) {
    // Hadoop would close its file systems at Ctrl-C, while the scratch files are being deleted.
    getConf().setBoolean("fs.automatic.close", false);
    PrintStream err = System.err;
    if (!Noise.isWanted(args)) {
      Noise.muteStandardError();
    }
    try {
      return Kindred.execute(Session.ofProcess(getConf(), Console.ofProcess(), false), args);
    } finally {
      System.setErr(err);
    }
  }
}
