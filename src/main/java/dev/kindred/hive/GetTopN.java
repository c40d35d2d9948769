package dev.kindred.hive;

import static java.util.Objects.requireNonNull;
import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.getStandardListObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.getStandardMapObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.getStandardStructObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils.ObjectInspectorCopyOption.WRITABLE;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaIntObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaLongObjectInspector;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.AbstractGenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.IntObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.LongObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * {@code getTopN(id, n)}: an array of the {@code n} ids with the most rows, most first, and then in
 * the order of their type. NULL ids are left out.
 *
 * <p>It is exact however the rows are split, because a partial result holds every id's count: an id
 * that is in no mapper's top can still be first overall. So memory is O(a group's distinct ids).
 */
@Description(name = "getTopN", value = "_FUNC_(id, n) - the n ids with the most rows, most first")
public final class GetTopN extends AbstractGenericUDAFResolver {
  private static final String NAME = "getTopN";

  @Override
  public GenericUDAFEvaluator getEvaluator(TypeInfo[] arguments) throws UDFArgumentException {
    if (arguments.length != 2 || !(arguments[0] instanceof PrimitiveTypeInfo)) {
      throw new UDFArgumentException(NAME + " takes an id, such as a string, and a limit.");
    }
    return new Evaluator();
  }

  /** One group's state. Hive asks for its size, and flushes a mapper's groups when they grow. */
  @GenericUDAFEvaluator.AggregationType(estimable = true)
  private static final class Group extends GenericUDAFEvaluator.AbstractAggregationBuffer {
    private static final int BYTES_PER_ID = 128;

    Tally<Object> rows = new Tally<>();
    int limit;

    @Override
    public int estimate() {
      return BYTES_PER_ID * (1 + rows.counts().size());
    }
  }

  /** A partial result is a {@code struct<n: int, counts: map<id, bigint>>}. */
  @SuppressWarnings("deprecation") // Hive's interface still names AggregationBuffer.
  public static final class Evaluator extends GenericUDAFEvaluator {
    // Hive serializes the evaluator with its plan, and initializes it again in each task.
    private transient ObjectInspector idIn;
    private transient ObjectInspector idOut;
    private transient @Nullable Limit limit;
    private transient @Nullable StructObjectInspector partialIn;

    @Override
    public ObjectInspector init(Mode mode, ObjectInspector[] arguments) throws HiveException {
      super.init(mode, arguments);
      if (mode == Mode.PARTIAL1 || mode == Mode.COMPLETE) {
        idIn = arguments[0];
        limit = new Limit(NAME, arguments[1]);
      } else {
        partialIn = (StructObjectInspector) arguments[0];
        idIn = countsType(partialIn).getMapKeyObjectInspector();
      }
      idOut = ObjectInspectorUtils.getStandardObjectInspector(idIn, WRITABLE);
      if (mode == Mode.FINAL || mode == Mode.COMPLETE) {
        return getStandardListObjectInspector(idOut);
      }
      return getStandardStructObjectInspector(
          List.of("n", "counts"),
          List.of(
              javaIntObjectInspector,
              getStandardMapObjectInspector(idOut, javaLongObjectInspector)));
    }

    @Override
    public AggregationBuffer getNewAggregationBuffer() {
      return new Group();
    }

    @Override
    public void reset(AggregationBuffer buffer) {
      var group = (Group) buffer;
      group.rows = new Tally<>();
      group.limit = 0;
    }

    @Override
    public void iterate(AggregationBuffer buffer, Object[] row) throws HiveException {
      var group = (Group) buffer;
      group.limit = Math.max(group.limit, requireNonNull(limit).read(row[1]));
      if (row[0] != null) {
        group.rows.add(copy(row[0]), 1);
      }
    }

    @Override
    public Object terminatePartial(AggregationBuffer buffer) {
      var group = (Group) buffer;
      return new Object[] {group.limit, new HashMap<>(group.rows.counts())};
    }

    @Override
    public void merge(AggregationBuffer buffer, @Nullable Object partial) {
      if (partial == null) {
        return;
      }
      var group = (Group) buffer;
      StructObjectInspector type = requireNonNull(partialIn);
      List<Object> fields = type.getStructFieldsDataAsList(partial);
      var limitType = (IntObjectInspector) type.getStructFieldRef("n").getFieldObjectInspector();
      group.limit = Math.max(group.limit, limitType.get(fields.get(0)));
      MapObjectInspector counts = countsType(type);
      var countType = (LongObjectInspector) counts.getMapValueObjectInspector();
      counts
          .getMap(fields.get(1))
          .forEach((id, count) -> group.rows.add(copy(id), countType.get(count)));
    }

    @Override
    public Object terminate(AggregationBuffer buffer) {
      var group = (Group) buffer;
      return new ArrayList<>(
          group.rows.top(group.limit, (a, b) -> ObjectInspectorUtils.compare(a, idOut, b, idOut)));
    }

    /** Hive reuses the objects that it passes in. */
    private Object copy(Object id) {
      return ObjectInspectorUtils.copyToStandardObject(id, idIn, WRITABLE);
    }

    private static MapObjectInspector countsType(StructObjectInspector partial) {
      return (MapObjectInspector) partial.getStructFieldRef("counts").getFieldObjectInspector();
    }
  }
}
