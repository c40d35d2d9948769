package dev.kindred.types;

import org.apache.crunch.types.NoOpDeepCopier;
import org.apache.crunch.types.PType;
import org.apache.crunch.types.PTypeFamily;
import org.apache.crunch.types.avro.AvroType;
import org.apache.hadoop.conf.Configuration;

/** An Avro type that differs from another only in belonging to {@link Types#family}. */
public class FamilyType<T> extends AvroType<T> {
  private static final long serialVersionUID = 1;

  private final AvroType<T> plain;

  protected FamilyType(AvroType<T> plain) {
    super(
        plain.getTypeClass(),
        plain.getSchema(),
        plain.getInputMapFn(),
        plain.getOutputMapFn(),
        NoOpDeepCopier.create(),
        plain.getRecordType(),
        plain.getSubTypes().toArray(new PType<?>[0]));
    this.plain = plain;
  }

  @Override
  public PTypeFamily getFamily() {
    return Types.family();
  }

  @Override
  public void initialize(Configuration conf) {
    plain.initialize(conf);
  }

  @Override
  public T getDetachedValue(T value) {
    return plain.getDetachedValue(value);
  }
}
