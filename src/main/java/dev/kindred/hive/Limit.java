package dev.kindred.hive;

import org.apache.hadoop.hive.ql.exec.UDFArgumentTypeException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/** The second argument of both functions: how many values to return. */
final class Limit {
  private final String function;
  private final PrimitiveObjectInspector type;

  Limit(String function, ObjectInspector type) throws UDFArgumentTypeException {
    if (!type.getTypeName().matches("(tiny|small|big)?int")) {
      throw new UDFArgumentTypeException(
          1, "The limit of %s must be an integer, not %s.".formatted(function, type.getTypeName()));
    }
    this.function = function;
    this.type = (PrimitiveObjectInspector) type;
  }

  int read(@Nullable Object argument) throws HiveException {
    Long limit = argument == null ? null : PrimitiveObjectInspectorUtils.getLong(argument, type);
    if (limit == null || limit < 1) {
      throw new HiveException(
          "The limit of %s must be at least 1, but is %s.".formatted(function, limit));
    }
    return (int) Math.min(limit, Integer.MAX_VALUE);
  }
}
