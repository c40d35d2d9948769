package dev.kindred.io.source;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** What one map task reads. */
public interface BlockSplit extends Serializable {
  BlockStream open(Configuration conf) throws IOException;

  /** Returns the files that it reads from. */
  List<Path> files();

  /** Returns the offset in the first file at which it begins. */
  long start();

  /** Returns roughly its size as plain text. */
  long bytes();
}
