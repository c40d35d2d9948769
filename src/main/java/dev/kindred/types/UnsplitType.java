package dev.kindred.types;

import org.apache.crunch.impl.mr.run.RuntimeParameters;
import org.apache.crunch.io.ReadableSourceTarget;
import org.apache.crunch.types.avro.AvroType;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** A type whose intermediate files are each read whole, by a mapper of their own. */
final class UnsplitType<T> extends FamilyType<T> {
  private static final long serialVersionUID = 1;

  UnsplitType(AvroType<T> plain) {
    super(plain);
  }

  @Override
  public ReadableSourceTarget<T> getDefaultFileSource(Path path) {
    ReadableSourceTarget<T> files = super.getDefaultFileSource(path);
    files.inputConf(RuntimeParameters.DISABLE_COMBINE_FILE, "true");
    files.inputConf(FileInputFormat.SPLIT_MINSIZE, Long.toString(Long.MAX_VALUE));
    return files;
  }
}
