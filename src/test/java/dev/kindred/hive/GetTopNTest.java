package dev.kindred.hive;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaIntObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaLongObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.writableStringObjectInspector;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFEvaluator.Mode;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;

final class GetTopNTest {
  @Test
  void anIdThatLeadsInNoMapperCanLeadOverall() throws HiveException {
    Result first = overRows(Mode.PARTIAL1, 1, List.of("ann", "ann", "ann", "cy", "cy"));
    Result second = overRows(Mode.PARTIAL1, 1, List.of("bob", "bob", "bob", "cy", "cy"));

    assertThat(merge(Mode.FINAL, List.of(first, second)).ids()).containsExactly("cy");
  }

  @Test
  void everyModeEqualsCountSortAndCut() throws HiveException {
    for (int seed = 0; seed < 200; seed++) {
      var random = new Random(seed);
      int limit = 1 + random.nextInt(8);
      List<String> ids = random.ints(random.nextInt(60), 0, 12).mapToObj(n -> "u" + n).toList();
      Map<String, Long> counts = ids.stream().collect(groupingBy(id -> id, counting()));
      List<String> expected =
          counts.keySet().stream()
              .sorted(
                  Comparator.<String>comparingLong(id -> -counts.get(id)).thenComparing(id -> id))
              .limit(limit)
              .toList();

      List<Result> partials = new ArrayList<>(List.of(overRows(Mode.PARTIAL1, limit, List.of())));
      for (int from = 0, to; from < ids.size(); from = to) {
        to = random.nextInt(from, ids.size()) + 1;
        partials.add(overRows(Mode.PARTIAL1, limit, ids.subList(from, to)));
      }
      Result combined = merge(Mode.PARTIAL2, partials);

      assertThat(overRows(Mode.COMPLETE, limit, ids).ids()).isEqualTo(expected);
      assertThat(merge(Mode.FINAL, partials).ids()).isEqualTo(expected);
      assertThat(merge(Mode.FINAL, List.of(combined)).ids()).isEqualTo(expected);
    }
  }

  @Test
  void nullsAreLeftOutAndTiesGoByUtf8() throws HiveException {
    assertThat(overRows(Mode.COMPLETE, 9, Arrays.asList(null, "😀", null, "ｚ", "z")).ids())
        .containsExactly("z", "ｚ", "😀");
  }

  @Test
  void numbersStayNumbers() throws HiveException {
    List<Object[]> rows = List.of(new Object[] {10L, 5}, new Object[] {9L, 5});

    Result result = aggregate(Mode.COMPLETE, rows, javaLongObjectInspector, javaIntObjectInspector);

    assertThat(result.type().getTypeName()).isEqualTo("array<bigint>");
    assertThat(result.ids()).containsExactly("9", "10");
  }

  private record Result(ObjectInspector type, Object value) {
    List<String> ids() {
      return ((List<?>) value).stream().map(Object::toString).toList();
    }
  }

  /** Passes every id in one object, as Hive does. */
  private static Result overRows(Mode mode, int limit, List<String> ids) throws HiveException {
    var reused = new Text();
    Iterable<Object[]> rows =
        Iterables.transform(
            ids,
            id -> {
              reused.set(String.valueOf(id));
              return new Object[] {id == null ? null : reused, limit};
            });
    return aggregate(mode, rows, writableStringObjectInspector, javaIntObjectInspector);
  }

  private static Result merge(Mode mode, List<Result> partials) throws HiveException {
    List<Object[]> rows = partials.stream().map(it -> new Object[] {it.value()}).toList();
    return aggregate(mode, rows, partials.get(0).type());
  }

  private static Result aggregate(Mode mode, Iterable<Object[]> rows, ObjectInspector... types)
      throws HiveException {
    GenericUDAFEvaluator evaluator = new GetTopN.Evaluator();
    ObjectInspector type = evaluator.init(mode, types);
    var buffer = evaluator.getNewAggregationBuffer();
    for (Object[] row : rows) {
      evaluator.aggregate(buffer, row);
    }
    return new Result(type, evaluator.evaluate(buffer));
  }
}
