package dev.kindred.types;

import org.apache.avro.specific.SpecificRecord;
import org.apache.crunch.MapFn;
import org.apache.crunch.PCollection;
import org.apache.hadoop.util.ReflectionUtils;

/** Turns records into those of a schema that begins alike. Its further fields are zero. */
public final class Conversion<A extends SpecificRecord, B extends SpecificRecord>
    extends MapFn<A, B> {
  private static final long serialVersionUID = 1;

  private final Class<B> target;

  private Conversion(Class<B> target) {
    this.target = target;
  }

  public static <A extends SpecificRecord, B extends SpecificRecord> PCollection<B> of(
      PCollection<A> records, Class<B> target) {
    return records.parallelDo(
        "take as " + target.getSimpleName(), new Conversion<>(target), Types.records(target));
  }

  @Override
  public B map(A record) {
    B copy = ReflectionUtils.newInstance(target, null);
    int common =
        Math.min(record.getSchema().getFields().size(), copy.getSchema().getFields().size());
    for (int field = 0; field < common; field++) {
      copy.put(field, record.get(field));
    }
    return copy;
  }
}
