package dev.kindred.hive;

import static org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory.getStandardListObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaIntObjectInspector;
import static org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory.javaStringObjectInspector;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredJavaObject;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF.DeferredObject;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class FindFreqIpsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      nullValues = "NULL",
      textBlock =
          """
          192.0.2.1,192.0.2.2,192.0.2.2,192.0.2.3        | 2 | 192.0.2.2,192.0.2.1
          192.0.2.9,192.0.2.10                           | 1 | 192.0.2.10
          192.0.2.1, 192.0.2.7:443 ,::ffff:192.0.2.7     | 9 | 192.0.2.7,192.0.2.1
          2001:DB8::1,192.0.2.1,2001:db8::2              | 1 | 2001:db8::/64
          127.0.0.1,127.0.0.1,unknown,,192.0.2.1         | 1 | 192.0.2.1
          127.0.0.1,unknown                              | 5 | NULL
          ''                                             | 5 | NULL
          NULL                                           | 5 | NULL
          """)
  void givesTheMostUsedCleanAddresses(String ips, int limit, String expected) throws HiveException {
    assertThat(call(ips, limit)).isEqualTo(expected);
  }

  @Test
  void refusesALimitBelowOne() {
    assertThatThrownBy(() -> call("192.0.2.1", 0)).hasMessageContaining("at least 1, but is 0");
    assertThatThrownBy(() -> call("192.0.2.1", null)).hasMessageContaining("but is null");
  }

  @Test
  void refusesOtherTypesWhenTheQueryIsCompiled() {
    ObjectInspector text = javaStringObjectInspector;

    assertThatThrownBy(() -> of(text, text)).hasMessageContaining("an integer, not string");
    assertThatThrownBy(() -> of(getStandardListObjectInspector(text), javaIntObjectInspector))
        .hasMessageContaining("concat_ws");
  }

  private static String call(String ips, Integer limit) throws HiveException {
    return of(javaStringObjectInspector, javaIntObjectInspector)
        .evaluate(
            new DeferredObject[] {new DeferredJavaObject(ips), new DeferredJavaObject(limit)});
  }

  private static FindFreqIps of(ObjectInspector... types) throws HiveException {
    var function = new FindFreqIps();
    function.initialize(types);
    return function;
  }
}
