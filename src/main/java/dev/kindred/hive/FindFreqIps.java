package dev.kindred.hive;

import dev.kindred.address.AddressRules;
import dev.kindred.address.IpCell;
import dev.kindred.address.Keys;
import dev.kindred.bytes.Slice;
import dev.kindred.model.IdOrder;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.jspecify.annotations.Nullable;

/**
 * {@code FindFreqIps(ips, limit)}: the most used addresses of a comma list, as a comma list.
 *
 * <p>They are the ones that {@code kindred run --frequent-ips} keeps: cleaned by the default {@link
 * AddressRules}, the most used first, and ties by their text. With no address the result is NULL.
 */
@Description(
    name = "FindFreqIps",
    value = "_FUNC_(ips, limit) - the most used addresses of a comma list, most used first")
public final class FindFreqIps extends GenericUDF {
  private static final String NAME = "FindFreqIps";

  // Hive serializes the function with its plan, and initializes it again in each task.
  private transient PrimitiveObjectInspector ipsType;
  private transient Limit limit;
  private transient IpCell cell;

  @Override
  public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
    if (arguments.length != 2 || !(arguments[0] instanceof PrimitiveObjectInspector text)) {
      throw new UDFArgumentException(
          NAME + " takes a comma list and a limit. For an array, use concat_ws(',', ips).");
    }
    ipsType = text;
    limit = new Limit(NAME, arguments[1]);
    cell = new IpCell(AddressRules.create());
    return PrimitiveObjectInspectorFactory.javaStringObjectInspector;
  }

  @Override
  public @Nullable String evaluate(DeferredObject[] arguments) throws HiveException {
    int most = limit.read(arguments[1].get());
    String ips = PrimitiveObjectInspectorUtils.getString(arguments[0].get(), ipsType);
    int logins = ips == null ? 0 : cell.read(Slice.of(ips).trim());
    var tally = new Tally<String>();
    var key = new Slice();
    for (int i = 0; i < logins; i++) {
      tally.add(Keys.text(cell.key(i, key)), 1);
    }
    List<String> frequent = tally.top(most, IdOrder::compare);
    return frequent.isEmpty() ? null : String.join(",", frequent);
  }

  @Override
  public String getDisplayString(String[] arguments) {
    return getStandardDisplayString(NAME, arguments);
  }
}
