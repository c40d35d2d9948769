package dev.kindred.types;

import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.IndexedRecord;
import org.apache.crunch.MapFn;
import org.apache.crunch.Pair;
import org.apache.crunch.types.TupleDeepCopier;
import org.apache.crunch.types.avro.AvroType;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;
import org.jspecify.annotations.Nullable;

/** The type of a pair: a record of two fields that may be null. */
final class PairType {
  private PairType() {}

  @SuppressWarnings("unchecked") // There is no class literal for Pair<A, B>.
  static <A, B> AvroType<Pair<A, B>> of(AvroType<A> first, AvroType<B> second) {
    var pairClass = (Class<Pair<A, B>>) (Class<?>) Pair.class;
    Schema schema = schemaOf(first.getSchema(), second.getSchema());
    return new AvroType<>(
        pairClass,
        schema,
        new FromRecord<>(first.getInputMapFn(), second.getInputMapFn()),
        new ToRecord<>(schema, first.getOutputMapFn(), second.getOutputMapFn()),
        new TupleDeepCopier<>(pairClass, first, second),
        null,
        first,
        second);
  }

  private static Schema schemaOf(Schema first, Schema second) {
    long fingerprint =
        31 * SchemaNormalization.parsingFingerprint64(first)
            + SchemaNormalization.parsingFingerprint64(second);
    // SchemaBuilder is the one way to make a field that both Avro 1.7 and 1.11 have.
    return SchemaBuilder.record("dev.kindred.types.Pair" + Long.toHexString(fingerprint))
        .fields()
        .name("first")
        .type(nullable(first))
        .noDefault()
        .name("second")
        .type(nullable(second))
        .noDefault()
        .endRecord();
  }

  private static Schema nullable(Schema schema) {
    return Schema.createUnion(List.of(schema, Schema.create(Schema.Type.NULL)));
  }

  private static <S, T> @Nullable T mapOrNull(MapFn<S, T> fn, @Nullable S value) {
    return value == null ? null : fn.map(value);
  }

  /** Sets up the functions of the two halves along with its own. */
  private abstract static class HalvesFn<S, T> extends MapFn<S, T> {
    private static final long serialVersionUID = 1;
    private final List<MapFn<?, ?>> halves;

    HalvesFn(MapFn<?, ?> first, MapFn<?, ?> second) {
      halves = List.of(first, second);
    }

    @Override
    public void configure(Configuration conf) {
      halves.forEach(fn -> fn.configure(conf));
    }

    @Override
    public void setContext(TaskInputOutputContext<?, ?, ?, ?> context) {
      halves.forEach(fn -> fn.setContext(context));
    }

    @Override
    public void initialize() {
      halves.forEach(MapFn::initialize);
    }
  }

  private static final class FromRecord<A, B> extends HalvesFn<IndexedRecord, Pair<A, B>> {
    private static final long serialVersionUID = 1;
    private final MapFn<Object, A> first;
    private final MapFn<Object, B> second;

    FromRecord(MapFn<Object, A> first, MapFn<Object, B> second) {
      super(first, second);
      this.first = first;
      this.second = second;
    }

    @Override
    public Pair<A, B> map(IndexedRecord record) {
      return Pair.of(mapOrNull(first, record.get(0)), mapOrNull(second, record.get(1)));
    }
  }

  private static final class ToRecord<A, B> extends HalvesFn<Pair<A, B>, IndexedRecord> {
    private static final long serialVersionUID = 1;
    private final String schemaText;
    private final MapFn<A, Object> first;
    private final MapFn<B, Object> second;
    private transient @Nullable Schema schema;

    ToRecord(Schema schema, MapFn<A, Object> first, MapFn<B, Object> second) {
      super(first, second);
      schemaText = schema.toString();
      this.first = first;
      this.second = second;
    }

    @Override
    public IndexedRecord map(Pair<A, B> pair) {
      if (schema == null) {
        schema = new Schema.Parser().parse(schemaText);
      }
      var record = new GenericData.Record(schema);
      record.put(0, mapOrNull(first, pair.first()));
      record.put(1, mapOrNull(second, pair.second()));
      return record;
    }
  }
}
