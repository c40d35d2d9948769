import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.DistributedFileSystem;

/**
 * HDFS, except that in every job the first attempts of one mapper and of one reducer die on it. The
 * reducer dies as it commits, when all of its output has been written.
 */
public final class CrashingHdfs extends DistributedFileSystem {
  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    crashIn("_m_000001_0");
    return super.open(file, bufferSize);
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    crashIn("_r_000001_0");
    return super.rename(from, to);
  }

  private static void crashIn(String attempt) {
    // A task's JVM has the id of its attempt among its arguments.
    if (System.getProperty("sun.java.command").contains(attempt)) {
      Runtime.getRuntime().halt(1);
    }
  }
}
