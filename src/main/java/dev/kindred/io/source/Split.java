package dev.kindred.io.source;

import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** What one map task reads. A DoFn gets the split as its record, and reads the files itself. */
public interface Split extends Serializable {
  /** Returns the files that it reads from. */
  List<Path> files();

  /** Returns the offset in the first file at which it begins. */
  long start();

  /** Returns roughly its size as plain text. */
  long bytes();
}
